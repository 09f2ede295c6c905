import { defineController } from 'three-animator';
import { secondsOf, type HeroSpec } from './HeroSpec.js';

/** Where Walk and Run stand in the blend, in m/s. */
export const WALK_PACE = 1;
export const RUN_PACE = 3;

export const WAVE_SECONDS = 1.6;

/** The number that the tournament's spin carries in `hit` and `blade`, after the combo's three swings. */
export const SPIN = 4;

/**
 * The hero's controller, timed to a character's clips. To drive it, set `speed` and `pace` to the ground
 * speed in m/s, and `standing` from 0 to 1. `Hero` also eases them, and sets `stride`.
 */
export function heroController(spec: HeroSpec) {
  const first = swing(spec, 'Attack', 1, 0.6);
  const second = swing(spec, 'Attack2', 2, 0.55);
  const third = swing(spec, 'Attack3', 3, 0.7);
  return defineController({
    parameters: {
      speed: { type: 'float' },
      // Unlike speed, it holds on stopping, so that a run does not turn to a walk while it fades.
      pace: { type: 'float', default: RUN_PACE },
      stride: { type: 'float', default: 1 },
      standing: { type: 'float', default: 1 },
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
        mask: { include: ['Spine'], outside: 'standing' },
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
function swing(spec: HeroSpec, clip: string, number: number, seconds: number) {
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
    events: [{ name: 'hit', at: hitAt, data: number }],
    windows: [
      { name: 'blade', from: afterHit(-0.15), to: afterHit(0.14), data: number },
      { name: 'chain', from: Math.min(afterHit(0.2), 0.97), to: 1 },
    ],
  } as const;
  return { state, exitTime: afterHit(0.4) };
}
