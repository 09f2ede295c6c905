import type { Playhead } from './Playhead.js';

export const MOST_PLAYHEADS = 64;

/** Makes room for one more playhead, by giving the lightest one's share to the one that looks most like it. */
export function mergeLightest(playheads: readonly Playhead[]): void {
  if (playheads.length < MOST_PLAYHEADS) return;
  const showing = playheads.filter(({ startWeight }) => startWeight > 0);
  if (showing.length < MOST_PLAYHEADS) return;
  const lightest = showing.reduce((a, b) => (b.startWeight < a.startWeight ? b : a));
  // Playheads of different states are further apart than any two of one state.
  const unlikeness = (other: Playhead): number =>
    other.state === lightest.state ? Math.abs(other.place - lightest.place) : 2;
  const heir = showing
    .filter((other) => other !== lightest)
    .reduce((a, b) => (unlikeness(b) < unlikeness(a) ? b : a));
  heir.startWeight += lightest.startWeight;
  lightest.startWeight = 0;
}
