import type { Inspection, Snapshot } from '../../index.js';
import type { Value } from '../analysis/conditions.js';
import type { Setup } from '../analysis/Setup.js';

export const RECORDED_SECONDS = 30;
export const ENTRY_KINDS = ['transition', 'event', 'window', 'parameter'] as const;

/** Both lists are oldest first, and there is always a frame. */
export interface Recording {
  readonly frames: readonly Frame[];
  readonly log: readonly LogEntry[];
}

/** The animator at the end of an update, with what the timeline draws of it. */
export interface Frame {
  /** Seconds on the timeline: the animator's time, except that it never runs back. */
  readonly clock: number;
  readonly setup: Setup;
  readonly snapshot: Snapshot;
  readonly values: ReadonlyMap<string, Value>;
  readonly lanes: readonly Lane[];
}

export interface Lane {
  readonly layer: string;
  /** Oldest first; the last is the current state. */
  readonly weights: readonly { readonly path: string; readonly weight: number }[];
  readonly windows: readonly string[];
}

export interface LogEntry {
  readonly clock: number;
  /** `animator.time`. */
  readonly time: number;
  readonly kind: (typeof ENTRY_KINDS)[number];
  /** The name of its layer, or of its parameter. */
  readonly source: string;
  readonly text: string;
  readonly detail: string;
}

export function createFrame(clock: number, setup: Setup, snapshot: Snapshot, inspection: Inspection): Frame {
  const values = new Map(inspection.parameters.map(({ name, value }) => [name, value]));
  const lanes = inspection.layers.map(({ name, playheads, openWindows }) => ({
    layer: name,
    weights: playheads.map(({ path, weight }) => ({ path, weight })),
    windows: openWindows,
  }));
  return { clock, setup, snapshot, values, lanes };
}

/** The place of the first frame at or after this moment, or else of the last. */
export function frameIndexAt(frames: readonly Frame[], clock: number): number {
  let [low, high] = [0, frames.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frames[middle].clock < clock - 1e-9) low = middle + 1;
    else high = middle;
  }
  return low;
}
