import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Animator } from 'three-animator';
import { KNIGHT, loadRaw } from '../support/realCharacters.js';
import { expectTrace } from '../support/trace.js';
import { blocksOf } from './blocksOf.js';
import { importCode } from './importCode.js';

const sections = readFileSync('docs/recipes.md', 'utf8').split(/^## /m);
const { clips, copy } = await loadRaw(KNIGHT);
const seconds = [...clips.map(({ name }) => name), 'Death'].map((name) => ({ name, duration: 1 }));

/** Runs a recipe as it stands in the docs, and gives its exports. */
function run(title: string, extra = '') {
  const [code] = blocksOf(
    sections.find((section) => section.startsWith(title))!,
    'ts',
  );
  return importCode(code + extra);
}

async function expectRecipe(title, inputs, expected) {
  const { controller } = await run(title);
  expectTrace(() => new Animator(null, seconds, controller), 5, inputs, expected, { moves: true });
}

describe('the recipes', () => {
  afterEach(() => void vi.unstubAllGlobals());
  const attack = (animator) => animator.trigger('attack');

  it('chain a combo from an early press, but not from one too early', () =>
    expectRecipe('Combo', { 0: attack, 0.45: attack, 0.7: attack }, [
      '0 Base.Idle>Base.Combo.One',
      '0.5 hit',
      '0.65 chain open',
      '0.65 chain close',
      '0.65 Base.Combo.One>Base.Combo.Two',
      '1.15 hit',
      '1.3 chain open',
      '1.55 chain close',
      '1.55 Base.Combo.Two>Base.Idle',
    ]));

  it('jump, fall and land', () =>
    expectRecipe(
      'Jump',
      { 0.5: (a) => [a.trigger('jump'), a.set('grounded', false)], 2: (a) => a.set('grounded', true) },
      [
        '0.5 Base.Idle>Base.Air.Jump',
        '1.5 Base.Air.Jump>Base.Air.Fall',
        '2 Base.Air.Fall>Base.Land',
        '2 thud',
        '2.8 Base.Land>Base.Idle',
      ],
    ));

  it('die once, and stay down', () =>
    expectRecipe('Death', { 1: (a) => a.set('health', 0), 1.5: (a) => a.trigger('hurt') }, [
      '1 Base.Idle>Base.Dead',
      '2 down',
    ]));

  it('dash as far as the clip goes', async () => {
    const scene = copy();
    vi.stubGlobal('gltf', { scene, animations: clips });
    const { animator, frame } = await run('Root motion', 'export { animator };');
    animator.trigger('dash');
    for (let i = 0; i < 20; i++) frame(0.07);
    expect(scene.position.z).toBeCloseTo(3.2, 2);
  });

  it('roll back to a late attack', async () => {
    const { controller } = await run('Attack while running');
    vi.stubGlobal('controller', {
      ...controller,
      layers: [{ name: 'Base', states: { Idle: {} } }, controller.layers[1]],
    });
    const { animator, tick, attackArrivedLate } = await run('Server', 'export { animator };');
    const hits: number[] = [];
    animator.on('hit', ({ time }) => hits.push(time));
    for (let i = 0; i < 30; i++) tick(false);
    attackArrivedLate(15);
    expect([animator.time, ...hits]).toEqual([expect.closeTo(1), expect.closeTo(0.8)]);
  });
});
