import type { Playhead } from './Playhead.js';

export const MAX_PLAYHEADS = 64;

/** Makes room for one more playhead, by giving the lightest one's share to the one that looks most like it. */
export function mergeLightest(playheads: readonly Playhead[]): void {
  const showing = playheads.filter(({ startWeight }) => startWeight > 0);
  if (showing.length < MAX_PLAYHEADS) return;
  const lightest = minBy(showing, ({ startWeight }) => startWeight);
  // Playheads of different states are further apart than any two of one state.
  const nearest = minBy(
    showing.filter((other) => other !== lightest),
    (other) => (other.state === lightest.state ? Math.abs(other.clock.place - lightest.clock.place) : 2),
  );
  nearest.startWeight += lightest.startWeight;
  lightest.startWeight = 0;
}

/** A tie goes to the oldest, so that rounding, which varies with the frame rate, never decides. */
function minBy(playheads: readonly Playhead[], measure: (playhead: Playhead) => number): Playhead {
  const lowest = Math.min(...playheads.map(measure));
  return playheads.find((playhead) => measure(playhead) <= lowest + 1e-9)!;
}
