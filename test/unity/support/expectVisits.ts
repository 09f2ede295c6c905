import { expect } from 'vitest';
import { FRAME_RATES, play, round } from '../../support/trace.js';
import { animatorOf } from './project.js';

/**
 * Asserts a layer's whole trace at every frame rate, as `[time, event]` and `[time, state, seconds of fade]`. It
 * leaves out the first state and the junctions, so that it reads as Unity's Animator window would show it.
 */
export function expectVisits(
  imported,
  seconds,
  inputs,
  expected,
  layerName = imported.controller.layers[0].name,
) {
  const rounded = (rows) =>
    rows.map((row) => row.map((cell) => (typeof cell === 'number' ? round(cell) : cell)));
  for (const fps of FRAME_RATES) {
    const animator = animatorOf(imported);
    const rows: unknown[][] = [];
    animator.observe((message) => {
      if (message.type === 'event' && message.path.startsWith(`${layerName}.`))
        rows.push([message.time, message.name]);
      if (message.type !== 'transition' || message.layer !== layerName || !message.from) return;
      const state = message.to.slice(layerName.length + 1);
      if (!/\b(Entry|Exit)$/.test(state)) rows.push([message.time, state, message.duration]);
    });
    play(animator, fps, seconds, inputs);
    expect(rounded(rows), `at ${fps} fps`).toEqual(rounded(expected));
  }
}

/** An input that sets parameters, and pulls the triggers that are named after them. */
export const input =
  (values, ...triggers) =>
  (animator) => {
    for (const [name, value] of Object.entries(values)) animator.set(name, value);
    for (const name of triggers) animator.trigger(name);
  };
