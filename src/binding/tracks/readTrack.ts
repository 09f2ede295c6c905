import { InterpolateDiscrete, InterpolateLinear, type Interpolant, type KeyframeTrack } from 'three';

/** Keys this close count as equal: exporters leave noise of about this size on tracks that do not move. */
const NOISE = 4e-6;

/** Facts about a track, read once. The track itself is never changed. */
export interface TrackFacts {
  /** Numbers in one value. A cubic spline stores tangents too, so its own `getValueSize` is three times this. */
  readonly size: number;
  readonly interpolation: 'step' | 'linear' | 'spline';
  readonly isRotation: boolean;
  /** False for booleans and strings. */
  readonly isNumeric: boolean;
  /** Whether it holds one value throughout. */
  readonly isConstant: boolean;
  readonly interpolant: Interpolant;
}

const known = new WeakMap<KeyframeTrack, TrackFacts>();

export function readTrack(track: KeyframeTrack): TrackFacts {
  let facts = known.get(track);
  if (!facts) known.set(track, (facts = findFacts(track)));
  return facts;
}

/** The track's own interpolant. three's types leave this member out. */
export function createInterpolant(track: KeyframeTrack): Interpolant {
  return (track as unknown as { createInterpolant(): Interpolant }).createInterpolant();
}

/** The value at a time. The next call for this track writes over it. */
export function sampleTrack(track: KeyframeTrack, time: number): ArrayLike<number> {
  return readTrack(track).interpolant.evaluate(time);
}

/** Whether a track holds this value throughout. */
export function holdsValue(track: KeyframeTrack, value: ArrayLike<unknown>): boolean {
  const { isConstant, isRotation } = readTrack(track);
  return isConstant && matches(track.values, 0, value, isRotation);
}

function findFacts(track: KeyframeTrack): TrackFacts {
  const interpolant = createInterpolant(track);
  const size = interpolant.valueSize;
  const isRotation = track.ValueTypeName === 'quaternion';
  const isNumeric = track.ValueTypeName !== 'bool' && track.ValueTypeName !== 'string';
  if (isNumeric) interpolant.resultBuffer = new Float64Array(size);
  const mode = track.getInterpolation();
  const interpolation =
    mode === InterpolateDiscrete ? 'step' : mode === InterpolateLinear ? 'linear' : 'spline';
  const first = track.values.slice(0, size);
  const isConstant =
    interpolation !== 'spline' &&
    track.times.every((_, key) => matches(track.values, key * size, first, isRotation));
  return { size, interpolation, isRotation, isNumeric, isConstant, interpolant };
}

/** Whether `values`, from `start` on, hold `wanted`. A quaternion and its negative are one rotation. */
function matches(
  values: ArrayLike<unknown>,
  start: number,
  wanted: ArrayLike<unknown>,
  isRotation: boolean,
): boolean {
  const matchesWith = (sign: number): boolean => {
    for (let i = 0; i < wanted.length; i++) if (!isNear(values[start + i], wanted[i], sign)) return false;
    return true;
  };
  return matchesWith(1) || (isRotation && matchesWith(-1));
}

function isNear(value: unknown, wanted: unknown, sign: number): boolean {
  if (typeof value !== 'number' || typeof wanted !== 'number') return value === wanted;
  return Math.abs(sign * value - wanted) <= NOISE * Math.max(1, Math.abs(wanted));
}
