import type { Transition } from '../../controller/tables.js';
import type { Clock } from './Clock.js';

/** An exit time with no `when`: the state ends by itself, and is not cut short. */
export function endsByItself({ exitTime, conditions }: Transition): boolean {
  return exitTime !== null && conditions.length === 0;
}

/** In a loop, an exit time is a gate that is open for one instant each cycle. In a one-shot it stays open. */
export function isGateOpen(clock: Clock, { exitTime }: Transition): boolean {
  if (exitTime === null) return true;
  // Wider than the margin in `secondsToNextGate`, so that no gate can fall between the two.
  const margin = 2 * clock.tolerance;
  if (clock.timeless && clock.rate === 0) return true;
  if (clock.scrubbed) return clock.place >= exitTime - margin;
  const past = cyclesPast(clock, exitTime);
  if (clock.loops) return past >= -margin && Math.abs(past - Math.round(past)) <= margin;
  return past >= -margin || clock.maxPhase >= exitTime - margin;
}

/** `timed` are the transitions that have an exit time. Infinity if the clock will reach none. */
export function secondsToNextGate(clock: Clock, timed: readonly Transition[]): number {
  const margin = clock.tolerance / 2;
  let cycles = Infinity;
  for (const { exitTime } of timed) {
    const past = cyclesPast(clock, exitTime!);
    if (past < -margin) cycles = Math.min(cycles, -past);
    else if (clock.loops) cycles = Math.min(cycles, Math.floor(past + margin) + 1 - past);
  }
  return clock.secondsFor(cycles);
}

/** A loop that ends by itself just at its seam starts no new cycle, so it waits there for its transition. */
export function waitsAtSeam(clock: Clock, timed: readonly Transition[]): boolean {
  if (clock.eventMode !== 'live' || clock.phase > 1 + 2 * clock.tolerance) return false;
  return timed.some((transition) => endsByItself(transition) && isGateOpen(clock, transition));
}

/** Cycles played beyond the exit time. Whole loops are capped, to keep the fraction exact. */
function cyclesPast({ loopCount, phase, phaseShift }: Clock, exitTime: number): number {
  const whole = Math.floor(exitTime);
  return Math.min(loopCount - whole, 2) + (phase + phaseShift - (exitTime - whole));
}
