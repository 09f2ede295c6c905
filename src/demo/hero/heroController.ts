import { defineController } from 'three-animator';
import { secondsOf, type HeroSpec } from './HeroSpec.js';

/** Where Walk and Run stand in the blend, in m/s. */
export const WALK_PACE = 1;
export const RUN_PACE = 3;

export const WAVE_SECONDS = 1.6;

/** The number that the tournament's spin carries in `hit` and `blade`, after the combo's three swings. */
export const SPIN = 4;

/** The combo's states on the Arms layer, in order. */
export const SWINGS = ['Attack', 'Attack2', 'Attack3'];

/**
 * The hero's controller, timed to a character's clips. To drive it, set `speed` and `pace` to the ground speed in
 * m/s, and `standing` to 0 or 1. `Hero` also sets `stride`.
 *
 * `Hero` adds his hits as StateEvents at 0.5, and says so with `hasHitsInCode`. The controller then has a `hit` only
 * for a character whose blow lands elsewhere.
 */
export function heroController(spec: HeroSpec, { hasHitsInCode = false } = {}) {
  const hasHit = !hasHitsInCode || spec.hitAt !== 0.5;
  const [first, second, third] = [0.6, 0.55, 0.7].map((seconds, index) =>
    swing(spec, index + 1, seconds, hasHit),
  );
  return defineController({
    parameters: {
      speed: { type: 'float' },
      // Unlike speed, it holds on stopping, so that a run does not turn to a walk while it fades.
      pace: { type: 'float', default: RUN_PACE, damp: 0.07 },
      stride: { type: 'float', default: 1 },
      standing: { type: 'float', default: 1, damp: 0.06 },
      cheering: { type: 'bool' },
      attack: { type: 'trigger', expiresAfter: 0.25 },
      wave: { type: 'trigger', expiresAfter: 0.25 },
      flinch: { type: 'trigger' },
    },
    layers: [
      {
        name: 'Base',
        states: {
          Idle: { clip: 'Idle' },
          Move: {
            blend: {
              by: 'pace',
              children: [
                { clip: 'Walk', at: WALK_PACE },
                { clip: 'Run', at: RUN_PACE },
              ],
            },
            speed: 'stride',
            events: [
              { name: 'step', at: 0.25, data: 'left' },
              { name: 'step', at: 0.75, data: 'right' },
            ],
          },
        },
        transitions: [
          { from: 'Idle', to: 'Move', when: [['speed', '>', 0.1]], duration: 0.12 },
          { from: 'Move', to: 'Idle', when: [['speed', '<=', 0.1]], duration: 0.16 },
        ],
      },
      {
        name: 'Arms',
        // In model space a swing faces as its clip does, even if that clip turns the hips and the run does not.
        mask: { include: ['Spine'], outside: 'standing', space: 'model' },
        states: {
          Rest: {},
          Attack: first.state,
          Attack2: second.state,
          Attack3: { ...third.state, windows: [third.state.windows[0]] },
          Wave: {
            clip: 'Wave',
            loop: false,
            speed: secondsOf(spec, 'Wave') / WAVE_SECONDS,
            tags: ['rooted'],
            events: [{ name: 'greet', at: 0.4 }],
          },
          Cheer: { clip: 'Cheer', tags: ['rooted'] },
        },
        transitions: [
          { from: '*', to: 'Cheer', when: ['cheering'], duration: 0.25 },
          { from: 'Cheer', to: 'Rest', when: [['cheering', '==', false]] },
          { from: 'Rest', to: 'Attack', when: ['attack'], duration: 0.08 },
          { from: 'Rest', to: 'Wave', when: ['wave'], duration: 0.15 },
          { from: 'Attack', to: 'Attack2', when: ['attack'], during: 'chain', duration: 0.08 },
          { from: 'Attack2', to: 'Attack3', when: ['attack'], during: 'chain', duration: 0.08 },
          { from: 'Attack', to: 'Rest', exitTime: first.exitTime, duration: 0.15 },
          { from: 'Attack2', to: 'Rest', exitTime: second.exitTime, duration: 0.15 },
          { from: 'Attack3', to: 'Rest', exitTime: third.exitTime, duration: 0.15 },
          { from: 'Wave', to: 'Rest', exitTime: 1, duration: 0.12 },
        ],
      },
      {
        name: 'Reaction',
        mode: 'additive',
        mask: { include: ['Spine'] },
        states: { Calm: {}, Flinch: { clip: 'Flinch', loop: false } },
        transitions: [
          { from: '*', to: 'Flinch', when: ['flinch'], toSelf: true, duration: 0.04 },
          { from: 'Flinch', to: 'Calm', exitTime: 0.9, duration: 0.1 },
        ],
      },
    ],
  });
}

/**
 * One swing of the combo, whose events carry its number. The knight's takes `seconds` and hits halfway.
 * Another character's is played so that it hits as soon, unless that would make it a blur or a crawl.
 */
function swing(spec: HeroSpec, number: number, seconds: number, hasHit: boolean) {
  const clip = SWINGS[number - 1];
  // The chain window must open after the hit, and needs some of the clip to itself.
  const hitAt = Math.min(spec.hitAt, 0.95);
  const played = seconds * Math.min(Math.max(0.5 / hitAt, 0.8), 2.5);
  const afterHit = (share: number) =>
    Math.min(Math.max(Number((hitAt + (share * seconds) / played).toFixed(3)), 0), 1);
  const state = {
    clip,
    loop: false,
    speed: Number((secondsOf(spec, clip) / played).toFixed(3)),
    tags: ['swing'],
    events: hasHit ? ([{ name: 'hit', at: hitAt, data: number }] as const) : undefined,
    windows: [
      { name: 'blade', from: afterHit(-0.15), to: afterHit(0.14), data: number },
      { name: 'chain', from: Math.min(afterHit(0.2), 0.97), to: 1 },
    ],
  } as const;
  return { state, exitTime: afterHit(0.4) };
}
