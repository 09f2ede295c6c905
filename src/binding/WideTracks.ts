import { MathUtils, Quaternion } from 'three';
import type { BoundClip } from './BoundClip.js';
import type { FlatBlend } from './flattenLayers.js';
import type { BoundTrack } from './skeleton/BoundTrack.js';
import type { TrackGroup } from './TrackGroup.js';
import { RotationPath, type RotationRange } from './tracks/RotationPath.js';

/** Two clips that never come this far apart on a bone cannot flip it, even in a blend with a third. */
const SAFE_ANGLE = MathUtils.degToRad(120);
/** Interrupted fades combine clips in endless orders, so past this many answers it forgets them all. */
const MAX_ANSWERS = 256;

/** Some clips that are blended together. Null stands for the rest pose. */
class Combination {
  /** Worked out when first asked for. */
  tracks: readonly BoundTrack[] | null = null;
  private readonly longer = new Map<BoundClip | null, Combination>();

  constructor(readonly clips: readonly (BoundClip | null)[]) {}

  with(clip: BoundClip | null): Combination {
    // A clip can be far from itself at another time, so it counts twice. A third adds no new pair.
    if (this.clips.indexOf(clip) !== this.clips.lastIndexOf(clip)) return this;
    if (!this.longer.has(clip)) this.longer.set(clip, new Combination([...this.clips, clip]));
    return this.longer.get(clip)!;
  }
}

/** Finds the bones on which two of a blend's clips, or one and the rest pose, can be far apart. It remembers its answers. */
export class WideTracks {
  private byGroup: Combination[] = [];
  private answerCount = 0;

  among(group: TrackGroup, { entries, count }: FlatBlend<unknown, BoundClip>): readonly BoundTrack[] {
    let combination = (this.byGroup[group.index] ??= new Combination([]));
    let total = 0;
    for (let i = 0; i < count; i++) {
      if (entries[i].content.additive) continue;
      combination = combination.with(entries[i].content);
      total += entries[i].weight;
    }
    if (total < 1 - 1e-9) combination = combination.with(null);
    if (combination.tracks) return combination.tracks;
    if (++this.answerCount % MAX_ANSWERS === 0) this.byGroup = [];
    return (combination.tracks = findWideTracks(group, combination.clips));
  }
}

function findWideTracks({ tracks }: TrackGroup, clips: readonly (BoundClip | null)[]): BoundTrack[] {
  return tracks.filter((track) => {
    if (track.transform !== 'quaternion') return false;
    const ranges = clips.map((clip) => rangeOf(clip, track));
    return ranges.some((first, i) =>
      ranges
        .slice(i + 1)
        .some((second) => first.centre.angleTo(second.centre) + first.radius + second.radius > SAFE_ANGLE),
    );
  });
}

function rangeOf(clip: BoundClip | null, track: BoundTrack): RotationRange {
  const keys = clip?.movingTrack(track);
  return keys
    ? RotationPath.of(keys)
    : { centre: new Quaternion().fromArray(track.rest as number[]), radius: 0 };
}
