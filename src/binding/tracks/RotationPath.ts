import { Quaternion, type KeyframeTrack } from 'three';
import { keyTimesOf } from './bakeTrack.js';
import { KeySearch } from './KeySearch.js';
import { sampleTrack } from './readTrack.js';

/** Every rotation within `radius` radians of `centre`. */
export interface RotationRange {
  readonly centre: Quaternion;
  readonly radius: number;
}

const paths = new WeakMap<KeyframeTrack, RotationPath>();

/**
 * A rotation track as one unbroken path. A quaternion and its negative are the same rotation, and a track may store
 * either at any key. Here each key has the sign nearest to the one before, so a full turn ends on the negative of its
 * start, and the sign tells how far round the bone has come.
 */
export class RotationPath implements RotationRange {
  readonly centre = new Quaternion(0, 0, 0, 0);
  readonly radius: number;
  private readonly search: KeySearch;
  private readonly keys: Quaternion[] = [];
  /** Whether each cycle of a loop adds a full turn. */
  private readonly turnsRound: boolean;

  private constructor(private readonly track: KeyframeTrack) {
    const { keys, centre } = this;
    this.search = new KeySearch(keyTimesOf(track));
    for (const time of Array.from(this.search.times)) {
      const key = new Quaternion().fromArray(sampleTrack(track, time)).normalize();
      keys.push(keys.length > 0 && key.dot(keys.at(-1)!) < 0 ? negate(key) : key);
      centre.set(centre.x + key.x, centre.y + key.y, centre.z + key.z, centre.w + key.w);
    }
    centre.normalize();
    this.radius = keys.reduce((max, key) => Math.max(max, 2 * Math.acos(Math.min(key.dot(centre), 1))), 0);
    this.turnsRound = keys[0].dot(keys.at(-1)!) < 0;
  }

  static of(track: KeyframeTrack): RotationPath {
    if (!paths.has(track)) paths.set(track, new RotationPath(track));
    return paths.get(track)!;
  }

  /** The rotation at a time in one of a loop's cycles. */
  sample(time: number, cycle: number, target: Quaternion): Quaternion {
    this.search.find(time);
    target.fromArray(sampleTrack(this.track, time));
    const isOffPath = target.dot(this.keys[this.search.key]) < 0;
    const isOddTurn = this.turnsRound && cycle % 2 !== 0;
    return isOffPath === isOddTurn ? target : negate(target);
  }
}

export function negate(rotation: Quaternion): Quaternion {
  return rotation.set(-rotation.x, -rotation.y, -rotation.z, -rotation.w);
}
