import type { TransitionDefinition } from '../../index.js';

/** In cycles: the rounding forgiven at an exit time. */
const TOLERANCE = 1e-8;

/** Whether the exit time and window of `rival` let it through whenever those of `other` do. */
export function isOpenWhenever(
  rival: TransitionDefinition,
  other: TransitionDefinition,
  loops: boolean,
): boolean {
  if (rival.during !== undefined && rival.during !== other.during) return false;
  if (rival.exitTime === undefined) return true;
  if (other.exitTime === undefined || other.exitTime < rival.exitTime) return false;
  const gap = other.exitTime - rival.exitTime;
  return !loops || Math.abs(gap - Math.round(gap)) <= TOLERANCE;
}
