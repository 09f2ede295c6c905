import { clamp01 } from '../../common/clamp01.js';
import type { Field } from '../../common/validation/Field.js';
import { listOf, numberOf } from '../files/yaml.js';
import type { Point } from './graph.js';

/** Straight pieces for each curved stretch. An ease from 0 to 1 is then off by about a hundredth. */
const PIECES = 8;
/** The share of its stretch over which a stepped key changes, since our curves have one value at each place. */
const STEP_WIDTH = 1e-4;

interface Key {
  readonly time: number;
  readonly value: number;
  /** Infinite for a step. */
  readonly inSlope: number;
  readonly outSlope: number;
}

/** Turns one of Unity's Hermite curves into the points of a line, at rising places from 0 to 1. */
export function readCurve(curve: Field, placeOf: (time: number) => number): Point[] {
  const keys = listOf(curve.get(curve.get('m_Curve').given ? 'm_Curve' : 'curve')).map((key) => ({
    time: numberOf(key.get('time')),
    value: numberOf(key.get('value')),
    inSlope: Number(key.get('inSlope').value ?? 0),
    outSlope: Number(key.get('outSlope').value ?? 0),
  }));
  const samples = keys.flatMap((key, i): Point[] => [
    ...(i > 0 ? between(keys[i - 1], key) : []),
    [key.time, key.value],
  ]);
  const points: Point[] = [];
  for (const [time, value] of samples) {
    const place = clamp01(placeOf(time));
    // Of the points before the start the last stands, and of those past the end the first.
    if (place === 0) points[0] = [place, value];
    else if (place > (points.at(-1)?.[0] ?? 0)) points.push([place, value]);
  }
  return points;
}

function between(from: Key, to: Key): Point[] {
  const span = to.time - from.time;
  const rise = to.value - from.value;
  const [start, end] = [from.outSlope * span, to.inSlope * span];
  if (!Number.isFinite(start + end)) return [[to.time - span * STEP_WIDTH, from.value]];
  if (Math.abs(start - rise) + Math.abs(end - rise) < 1e-6) return [];
  return Array.from({ length: PIECES - 1 }, (_, i) => {
    const t = (i + 1) / PIECES;
    const bend = t * (1 - t) * ((1 - t) * (start - rise) - t * (end - rise));
    return [from.time + span * t, from.value + rise * t + bend];
  });
}
