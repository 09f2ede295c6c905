import fc from 'fast-check';
import { clip, move, turn, X, Y, Z } from './figure.js';

/** For `figure()`. None is a seamless loop, so a playhead on the wrong side of a seam shows. */
export const RANDOM_CLIPS = [
  clip(
    'A',
    turn('Hips', [0, 40, 10], X),
    turn('Arm', [10, -50], Y),
    move('Hips', [
      [0, 1, 0],
      [0, 2, 1],
    ]),
  ),
  clip('B', turn('Hips', [20, -30], Z, 1.5), turn('Spine', [0, 60], X, 1.5), turn('Arm', [0], X)),
  clip(
    'C',
    turn('Arm', [-40, 40, 0], Z),
    turn('Leg', [15, 45], Y),
    move('Hand', [
      [1, 1, 0],
      [0, 1, 1],
    ]),
  ),
  Object.assign(clip('Short', turn('Spine', [30, -30], Y, 0.25)), { duration: 0.25 }),
  Object.assign(clip('Pose', turn('Leg', [25], X)), { duration: 0 }),
];

const pick = fc.constantFrom;
/** Mostly round values, since instants that coincide are where faults hide. */
const fraction = fc.oneof(
  pick(0, 0.25, 0.5, 0.75, 1),
  fc.integer({ min: 0, max: 97 }).map((n) => n / 97),
);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const rarely = (arbitrary) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const clipName = pick(...RANDOM_CLIPS.map(({ name }) => name));
const event = fc.record({ name: pick('ping', 'pong'), at: fraction });

const blendOf = (by, points) =>
  fc
    .tuple(...points.map((at) => clipName.map((name) => ({ clip: name, at }))))
    .map((children) => ({ blend: { by, children } }));
const motion = fc.oneof(
  { weight: 5, arbitrary: fc.record({ clip: clipName }) },
  { weight: 2, arbitrary: fc.constant({}) },
  blendOf('x', [0, 1]),
  blendOf(
    ['x', 'speed'],
    [
      [0, 0],
      [1, 0],
      [0, 2],
    ],
  ),
);
const window = fc
  .tuple(fraction, fraction)
  .filter(([a, b]) => a !== b)
  .map(([a, b]) => ({ name: 'window', from: Math.min(a, b), to: Math.max(a, b) }));
const state = fc
  .tuple(
    motion,
    fc.record({
      loop: fc.boolean(),
      speed: rarely(pick<number | string>(2, -1, 0, 'speed', 'speed')),
      events: fc.array(event, { maxLength: 3 }),
      windows: fc.array(window, { maxLength: 2 }),
    }),
  )
  .map(([a, b]) => ({ ...a, ...b }));

export const STATES = ['P', 'Q', 'G.R', 'G.S'];
const path = pick(...STATES, 'G');
const condition = pick<unknown>(
  'go',
  'soon',
  'flag',
  ['flag', '==', false],
  ['x', '>', 0.5],
  ['x', '<=', 0.5],
);
const transition = fc.record({
  from: fc.oneof(path, path, path, fc.constant('*'), fc.array(path, { minLength: 1, maxLength: 2 })),
  to: path,
  except: rarely(fc.array(path, { maxLength: 1 })),
  when: fc.array(condition, { maxLength: 2 }),
  exitTime: maybe(fc.oneof(fraction, fc.constant(1.5))),
  duration: maybe(pick<unknown>(0, 0.1, 0.25, 1, { cycles: 0.5 })),
  offset: rarely(fraction),
  toSelf: rarely(fc.constant(true)),
  interruptible: rarely(fc.constant(false)),
});

const layer = (name) =>
  fc
    .record({
      name: fc.constant(name),
      weight: rarely(pick<number | string>(0.5, 'x')),
      mode: rarely(fc.constant('additive')),
      mask: rarely(fc.constant({ include: ['Spine'], outside: 'x' })),
      states: fc.record({ P: state, Q: state, G: fc.record({ states: fc.record({ R: state, S: state }) }) }),
      transitions: fc.array(transition, { maxLength: 6 }),
    })
    .map((made: any) => {
      const cancel = { from: 'Q', to: 'P', when: ['go'], during: 'window' };
      return made.states.Q.windows.length > 0
        ? { ...made, transitions: [cancel, ...made.transitions] }
        : made;
    });

/** A valid definition, as plain JSON data, that uses every feature. */
export const definitions = fc
  .record({
    parameters: fc.constant({
      x: { type: 'float', default: 0.25 },
      speed: { type: 'float', default: 1 },
      flag: { type: 'bool' },
      go: { type: 'trigger' },
      soon: { type: 'trigger', expiresAfter: 0.25 },
    }),
    layers: fc.tuple(layer('Low'), layer('High')),
    clipEvents: fc.record({ A: fc.tuple(event.map(({ at }) => ({ name: 'foot', at }))) }),
  })
  .map((definition) => JSON.parse(JSON.stringify(definition)));

const fullPath = fc.tuple(pick('Low', 'High'), path).map((parts) => parts.join('.'));

/** A call on an animator, as [method, ...arguments]. */
export const calls = fc.oneof(
  fc.tuple(fc.constant('set'), fc.constant('x'), fraction),
  fc.tuple(fc.constant('set'), fc.constant('speed'), pick(-1, 0, 0.5, 2)),
  fc.tuple(fc.constant('set'), fc.constant('flag'), fc.boolean()),
  fc.tuple(fc.constant('trigger'), pick('go', 'soon')),
  fc.tuple(fc.constant('crossFade'), fullPath, fc.record({ duration: pick(0, 0.3), restart: fc.boolean() })),
  fc.tuple(fc.constant('play'), fullPath, fraction),
);

/** Calls, each with the seconds to play after it. */
export const scripts = fc.array(fc.tuple(calls, pick(0, 0.125, 0.25, 0.5, 1, 0.37, 1.13)), {
  minLength: 3,
  maxLength: 8,
});

export function perform(animator, [method, ...values]: readonly any[]) {
  animator[method](...values);
}
