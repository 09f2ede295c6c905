import { Quaternion, type KeyframeTrack } from 'three';
import type { TrackMap } from '../skeleton/bindTracks.js';
import { bakeTrack } from '../tracks/bakeTrack.js';
import { readTrack, sampleTrack } from '../tracks/readTrack.js';
import { TrackCache } from '../tracks/TrackCache.js';

const differences = new TrackCache<KeyframeTrack>();

/**
 * Each track's difference from the first frame of `reference`, as an additive layer plays it. Where the reference
 * has no track, the rest pose is zero. Booleans and strings have no difference, and are left out.
 */
export function toAdditive(tracks: TrackMap, reference: TrackMap): TrackMap {
  const additive: TrackMap = new Map();
  for (const [target, track] of tracks) {
    if (!readTrack(track).isNumeric) continue;
    const zeroTrack = reference.get(target);
    const zero = zeroTrack ? Array.from(sampleTrack(zeroTrack, 0)) : (target.rest as number[]);
    additive.set(
      target,
      differences.get(track, zero.join(), () => subtract(track, zero)),
    );
  }
  return additive;
}

/** What an additive track holds when it adds nothing. */
export function zeroOf(track: KeyframeTrack): number[] {
  const { isRotation, size } = readTrack(track);
  return isRotation ? [0, 0, 0, 1] : Array<number>(size).fill(0);
}

function subtract(track: KeyframeTrack, zero: readonly number[]): KeyframeTrack {
  if (!readTrack(track).isRotation)
    return bakeTrack(track, (value) => value.map((part, i) => part - zero[i]));
  const inverse = new Quaternion().fromArray(zero).normalize().invert();
  return bakeTrack(track, (value) => new Quaternion().fromArray(value).premultiply(inverse).toArray());
}
