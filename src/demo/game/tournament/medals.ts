import type { Round } from '../rules/Round.js';

/** From the lowest to the highest. */
export const MEDALS = ['bronze', 'silver', 'gold'] as const;

export type Medal = (typeof MEDALS)[number];

/** The score that each medal takes. */
export type Marks = Readonly<Record<Medal, number>>;

/** The medal that a finished round has earned, if any. */
export function medalFor(marks: Marks, { player, outcome, tuned }: Round): Medal | null {
  if (tuned || outcome === 'lost' || outcome === 'drawn') return null;
  return MEDALS.findLast((medal) => player.tally.score >= marks[medal]) ?? null;
}
