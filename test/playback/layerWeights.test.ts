import { describe, expect, it } from 'vitest';
import { FRAME_RATES, logic, oneLayer, play, round, weights } from '../support/trace.js';

const base = {
  name: 'Base',
  states: {
    Run: { clip: 'Walk', events: [{ name: 'step', at: 0.5 }] },
    Roll: { clip: 'Attack', tags: ['busy'] },
  },
};
const create = (top = {}, below = {}) =>
  logic({
    parameters: { aim: { type: 'float', default: 1 } },
    layers: [
      { ...base, ...below },
      { name: 'Top', states: { Aim: { clip: 'Idle' }, Rest: {} }, ...top },
    ],
  });
const topWeight = (animator) => round(animator.inspect().layers[1].weight);

describe.each(FRAME_RATES)("a layer's weight at %f fps", (fps) => {
  it.each([{}, { weight: 'aim' }])('fades, and turns round with no jump: %o', (top) => {
    const animator = create(top);
    animator.setLayerWeight('Top', 0, { duration: 1 });
    play(animator, fps, 0.75);
    expect(topWeight(animator)).toBe(0.25);
    animator.setLayerWeight('Top', 0.75, { duration: 0.5 });
    play(animator, fps, 0.25);
    expect(topWeight(animator)).toBe(0.5);
    play(animator, fps, 1);
    expect(topWeight(animator)).toBe(0.75);
  });

  it("fades out under another layer's tag, and back", () => {
    const animator = create({ mutedBy: ['busy'], weight: 0.8 });
    play(animator, fps, 1.1, { 1: (a) => a.crossFade('Base.Roll') });
    expect(topWeight(animator)).toBe(0.4);
    play(animator, fps, 1);
    expect(topWeight(animator)).toBe(0);
    play(animator, fps, 0.15, { 0: (a) => a.crossFade('Base.Run') });
    expect(topWeight(animator)).toBe(0.6);
  });
});

it('starts muted if the first states say so, and refuses a tag that no other layer has', () => {
  expect(topWeight(create({ mutedBy: ['busy'] }, { initial: 'Roll' }))).toBe(0);
  expect(() => create({ mutedBy: ['bsuy'] })).toThrow(
    'at layers[1].mutedBy[0]: Unknown tag "bsuy". Did you mean "busy"?',
  );
});

it('eases a smooth fade, and never takes a muted transition', () => {
  const transitions = [
    { from: 'A', to: 'C', muted: true },
    { from: 'A', to: 'B', duration: 1, ease: 'smooth' },
  ];
  const animator = oneLayer({ A: { clip: 'Walk' }, B: { clip: 'Run' }, C: {} }, transitions);
  animator.update(0.25);
  expect(weights(animator)).toEqual([
    ['L.A', 0.84375],
    ['L.B', 0.15625],
  ]);
});

it.each([
  ['a whole layer', {}, {}, 0],
  ['half of one', { weight: 0.5 }, {}, 0.5],
  ['an empty state', { initial: 'Rest' }, {}, 1],
  ['an additive layer', { mode: 'additive' }, {}, 1],
  ['a mask', { mask: { include: ['Spine'] } }, {}, 1],
  ['a mask that is full outside too', { mask: { include: ['Spine'], outside: 'aim' } }, {}, 0],
  ['the same mask', { mask: { include: ['Spine'] } }, { mask: { include: ['Spine'] } }, 0],
])("gives an event's visibleWeight under %s", (_, top, below, expected) => {
  const animator = create(top, below);
  const seen: number[][] = [];
  animator.on('step', ({ weight, visibleWeight }) => seen.push([weight, visibleWeight]));
  animator.update(0.75);
  expect(seen).toEqual([[1, expected]]);
});
