import { InterpolateDiscrete, InterpolateLinear, type KeyframeTrack } from 'three';
import { readTrack, sampleTrack } from './readTrack.js';

/** Curves are followed in straight pieces, this many to the second. */
const SAMPLES_PER_SECOND = 240;
const MAX_SAMPLES = 20_000;

type TrackClass = new (...parameters: ConstructorParameters<typeof KeyframeTrack>) => KeyframeTrack;

/** A new track of the same kind. It keeps the arrays that it is given, if they are of its own types. */
export function createTrackLike(
  track: KeyframeTrack,
  ...parameters: ConstructorParameters<typeof KeyframeTrack>
): KeyframeTrack {
  return new (track.constructor as TrackClass)(...parameters);
}

/**
 * A new track whose keys are those of `track`, each put through `change`. That is exact for a change that commutes
 * with interpolation, such as a shift or a fixed turn. For any other, pass dense `times`.
 */
export function bakeTrack(
  track: KeyframeTrack,
  change: (value: number[], key: number) => ArrayLike<number>,
  times: ArrayLike<number> = keyTimesOf(track),
): KeyframeTrack {
  const values = Array.from(times).flatMap((time, key) =>
    Array.from(change(Array.from(sampleTrack(track, time)), key)),
  );
  const interpolation = readTrack(track).interpolation === 'step' ? InterpolateDiscrete : InterpolateLinear;
  return createTrackLike(track, track.name, times, values, interpolation);
}

/** Times between which the track runs straight: its own, unless it is a spline. */
export function keyTimesOf(track: KeyframeTrack): ArrayLike<number> {
  const { times } = track;
  return readTrack(track).interpolation === 'spline' ? denseTimes(times[times.length - 1], [track]) : times;
}

/** A fine grid from 0 to `duration`, with the tracks' own key times among it. They are exact as a track stores them. */
export function denseTimes(duration: number, tracks: readonly KeyframeTrack[]): number[] {
  const count = Math.min(Math.ceil(duration * SAMPLES_PER_SECOND), MAX_SAMPLES);
  const grid = Array.from({ length: count }, (_, i) => (duration * i) / count);
  const keys = tracks.flatMap(({ times }) => [...times]).filter((time) => time > 0 && time < duration);
  return [...new Set([...grid, ...keys, duration].map(Math.fround))].sort((a, b) => a - b);
}
