import { expect } from 'vitest';
import { Animator, defineController } from 'three-animator';

export const FRAME_RATES = [0.5, 1, 7, 24, 30, 60, 144, 1000];

export const CLIPS = [
  { name: 'Idle', duration: 2 },
  { name: 'Walk', duration: 1 },
  { name: 'Run', duration: 0.5 },
  { name: 'Attack', duration: 1 },
  { name: 'Pose', duration: 0 },
];

export const round = (value) => Number(value.toFixed(6)) + 0;

/** A logic-only animator with one layer, named L. */
export function oneLayer(states, transitions = [], parameters = {}) {
  return logic({ parameters, layers: [{ name: 'L', states, transitions }] });
}

export function logic(definition): Animator {
  return new Animator(null, CLIPS, defineController(definition));
}

/** Gathers lines such as "0.5 hit", "0.4 blade open" and, if asked, "1 L.Idle>L.Attack". */
export function record(animator, { moves = false } = {}) {
  const lines: string[] = [];
  animator.observe((message) => {
    const time = round(message.time);
    if (message.type === 'event') lines.push([time, message.name, message.phase].join(' ').trim());
    if (message.type === 'transition' && moves && message.from)
      lines.push(`${time} ${message.from}>${message.to}`);
  });
  return lines;
}

/** Plays at a frame rate. Each input runs at its own time, which cuts a frame short if need be. */
export function play(animator, fps, seconds, inputs: Record<number, (animator: any) => void> = {}) {
  const stops = [...Object.keys(inputs).map(Number), seconds].sort((a, b) => a - b);
  let now = 0;
  for (const stop of new Set(stops)) {
    while (stop - now > 1e-12) {
      const delta = Math.min(1 / fps, stop - now);
      animator.update(delta);
      now += delta;
    }
    inputs[stop]?.(animator);
  }
}

/** Asserts the whole trace, at every frame rate. */
export function expectTrace(create, seconds, inputs, expected, options = {}) {
  for (const fps of FRAME_RATES) {
    const animator = create();
    const lines = record(animator, options);
    play(animator, fps, seconds, inputs);
    expect(lines, `at ${fps} fps`).toEqual(expected);
  }
}

/** Each playhead's weight in a layer, as [path, weight]. */
export function weights(animator, layer = 0) {
  return animator.inspect().layers[layer].playheads.map(({ path, weight }) => [path, round(weight)]);
}
