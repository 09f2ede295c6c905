/** Instants closer than this many seconds are one. */
export const NANOSECOND = 1e-9;

/**
 * A stretch of animator time. It travels as an object because a fraction passed to or from a function
 * may be boxed, and a quiet frame must leave no garbage.
 */
export interface Span {
  seconds: number;
}
