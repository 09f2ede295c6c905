import { setController } from 'three-animator/tools';
import { describe, expect, it } from 'vitest';
import { Hero, type Intent } from '../../../src/demo/hero/Hero.js';
import { knightBuild } from './knightBuild.js';

const STEP = 1 / 120;

function setUp(build = knightBuild()) {
  const hero = new Hero(build);
  const hits: [unknown, number][] = [];
  hero.animator.on('hit', ({ data, time }) => hits.push([data, Number(time.toFixed(3))]));
  /** Presses happen in the first step only; the stick is held throughout. */
  function act(seconds: number, { x = 0, z = 0, ...presses }: Partial<Intent> = {}) {
    for (let step = 0; step < Math.round(seconds / STEP); step++) {
      hero.step(STEP, step === 0 ? { x, z, ...presses } : { x, z });
    }
  }
  return { hero, hits, act };
}

describe('the hit', () => {
  it('is a StateEvent at 0.5 that the controller lacks, heard by his subscribers and by name', () => {
    const { hero, hits, act } = setUp();
    const heard: number[] = [];
    hero.onHit((swing) => heard.push(swing));
    act(1, { attack: true });
    expect([heard, hits]).toEqual([[1], [[1, 0.3]]]);
    expect(hero.animator.inspect().stateEvents[0]).toEqual({
      path: 'Arms.Attack',
      name: 'hit',
      at: 0.5,
      data: 1,
    });
    expect(JSON.stringify(hero.animator.controller)).not.toContain('"hit"');
  });

  it('moves to where a controller puts it, and still fires once', () => {
    const { hero, hits, act } = setUp();
    const edited = structuredClone(hero.animator.controller);
    edited.layers[1].states.Attack.events = [{ name: 'hit', at: 0.25, data: 1 }];
    setController(hero.animator, edited);
    act(1, { attack: true });
    expect([hits, hero.hitPlace('Arms.Attack'), hero.hitPlace('Arms.Attack2')]).toEqual([
      [[1, 0.15]],
      0.25,
      0.5,
    ]);
  });
});

describe('moving', () => {
  it('runs at 3 m/s, diagonally too, and slower on a half-pushed stick', () => {
    const { hero, act } = setUp();
    act(1, { z: -1 });
    expect(hero.z).toBeCloseTo(-3);
    act(1, { x: 1, z: 1 });
    expect(hero.x).toBeCloseTo(3 / Math.SQRT2);
    act(1, { x: -0.5 });
    expect(hero.x).toBeCloseTo(3 / Math.SQRT2 - 1.5);
  });

  it('turns at 10 rad/s, the short way round', () => {
    const { hero, act } = setUp();
    act(0.1, { x: -1 });
    expect(hero.heading).toBeCloseTo(-1);
    act(0.5, { x: -1, z: -1 });
    act(0.1, { x: 1, z: -1 });
    expect(hero.heading).toBeCloseTo(-0.75 * Math.PI - 1);
  });

  it('lets idling and moving interrupt each other in one step, and fades out of a run as a run', () => {
    const { hero, act } = setUp();
    const states = [1, 0, 1, 0].map((x) => (act(STEP, { x }), hero.animator.state().name));
    expect(states).toEqual(['Move', 'Idle', 'Move', 'Idle']);
    expect(hero.animator.get('pace')).toBe(3);
  });

  it.each([1, 2])('covers one authored stride a cycle, with clips %d times as long', (slowness) => {
    for (const [push, stride] of [
      [1 / 3, 0.8],
      [2 / 3, 1.24],
      [1, 1.68],
    ]) {
      const { hero, act } = setUp(knightBuild({ slowness }));
      act(1, { x: push });
      const [x, cycles] = [hero.x, hero.animator.state().normalizedTime];
      act(1, { x: push });
      expect((hero.x - x) / (hero.animator.state().normalizedTime - cycles)).toBeCloseTo(stride);
    }
  });
});

describe('swinging', () => {
  it('hits once, halfway, though he waves and runs early in the swing', () => {
    const { hits, act } = setUp();
    act(0.1, { attack: true });
    act(2, { wave: true, x: 1 });
    expect(hits).toEqual([[1, 0.3]]);
  });

  it.each([STEP, 0.05, 0.12, 0.2, 0.4])('gives a swing for each of up to three taps, %d s apart', (gap) => {
    for (const taps of [1, 2, 3]) {
      const { hits, act } = setUp();
      for (let tap = 0; tap < taps; tap++) act(gap, { attack: true });
      act(3);
      expect(hits.map(([swing]) => swing)).toEqual([1, 2, 3].slice(0, taps));
    }
  });

  it('counts the taps of one slow frame, and keeps none beyond the combo', () => {
    const { hits, act } = setUp();
    act(4, { attack: 6 });
    expect(hits.map(([swing]) => swing)).toEqual([1, 2, 3]);
  });

  it('forgets waiting taps when he is told to relax', () => {
    const { hero, hits, act } = setUp();
    act(0.1, { attack: 3 });
    hero.relax();
    act(3, { attack: true });
    expect(hits).toHaveLength(1);
  });

  it('buffers late presses into a combo of three, and then starts over', () => {
    const { hits, act } = setUp();
    for (const seconds of [0.3, 0.4, 0.6, 2]) act(seconds, { attack: true });
    expect(hits).toEqual([
      [1, 0.3],
      [2, 0.695],
      [3, 1.155],
      [1, 1.735],
    ]);
  });

  it('uses the whole body standing, and leaves the legs running', () => {
    const { hero, act } = setUp();
    act(0.2, { attack: true });
    expect(hero.animator.get('standing')).toBe(1);
    act(0.2, { x: 1 });
    expect([hero.animator.get('standing'), hero.animator.state().name, hero.swinging]).toEqual([
      expect.closeTo(Math.exp(-0.2 / 0.06), 1),
      'Move',
      true,
    ]);
    expect(hero.x).toBeCloseTo(0.6);
  });

  it('roots him under the classic rules', () => {
    const { hero, act } = setUp();
    hero.rootedBySwing = true;
    act(0.5, { attack: true, x: 1 });
    expect([hero.x, hero.heading]).toEqual([0, 0]);
    act(0.2, { x: 1 });
    expect(hero.x).toBeGreaterThan(0.4);
  });

  it.each([0.2, 0.35, 0.6])('hits as soon with a slow clip whose blow lands at %d', (hitAt) => {
    const { hits, act } = setUp(knightBuild({ hitAt, slowness: 3 }));
    act(2, { attack: true });
    expect(hits).toEqual([[1, 0.3]]);
  });

  it.each([0, 0.02, 0.98, 1])('keeps the whole combo with a blow at the extreme of %d', (hitAt) => {
    const { hits, act } = setUp(knightBuild({ hitAt }));
    for (let press = 0; press < 20; press++) act(0.1, { attack: true });
    expect(hits.slice(0, 4).map(([swing]) => swing)).toEqual([1, 2, 3, 1]);
  });
});

it('cannot move from the step in which a wave starts until it ends', () => {
  const { hero, hits, act } = setUp();
  act(0.5, { wave: true, x: 1 });
  act(1.1 - STEP, { attack: true, x: 1 });
  expect([hero.x, hits]).toEqual([0, []]);
  act(0.1, { x: 1 });
  expect(hero.x).toBeGreaterThan(0.25);
});
