import type { Transition } from '../controller/tables.js';
import { endsByItself, type Plan } from './planOf.js';
import type { Span } from './Span.js';

/** What exit times need to know of a playhead. */
interface Progress {
  readonly plan: Plan;
  readonly along: number;
  readonly laps: number;
  readonly shift: number;
  readonly peak: number;
  readonly rate: number;
  readonly tolerance: number;
  readonly loops: boolean;
  readonly timeless: boolean;
  readonly voice: string;
}

/** Cycles played beyond the exit time. Whole laps are capped, to keep the fraction exact. */
function cyclesPast({ laps, along, shift }: Progress, exitTime: number): number {
  const whole = Math.floor(exitTime);
  return Math.min(laps - whole, 2) + (along + shift - (exitTime - whole));
}

/** In a loop, open only at the instant of each gate; in a one-shot, from the exit time on. */
export function isGateOpen(playhead: Progress, { exitTime }: Transition): boolean {
  if (exitTime === null) return true;
  // Wider than the margin in `limitToGate`, so that no gate can fall between the two.
  const margin = 2 * playhead.tolerance;
  const past = cyclesPast(playhead, exitTime);
  if (playhead.loops) return past >= -margin && Math.abs(past - Math.round(past)) <= margin;
  return past >= -margin || playhead.peak >= exitTime - margin || (playhead.rate === 0 && playhead.timeless);
}

/** Shortens the span to end at the playhead's next gate. */
export function limitToGate(playhead: Progress, span: Span): void {
  const { gates } = playhead.plan;
  const margin = playhead.tolerance / 2;
  for (const gate of gates) {
    const past = cyclesPast(playhead, gate.exitTime!);
    if (past >= -margin && !playhead.loops) continue;
    const cycles = past < -margin ? -past : Math.floor(past + margin) + 1 - past;
    if (cycles < span.seconds * playhead.rate) span.seconds = cycles / playhead.rate;
  }
}

/** A loop that ends by itself just at its seam starts no new cycle, so it waits there for its transition. */
export function isHeldAtSeam(playhead: Progress): boolean {
  if (playhead.voice !== 'live' || playhead.along > 1 + 2 * playhead.tolerance) return false;
  const { gates } = playhead.plan;
  // This runs too seldom for V8 to optimise an iterator away.
  for (let i = 0; i < gates.length; i++)
    if (endsByItself(gates[i]) && isGateOpen(playhead, gates[i])) return true;
  return false;
}
