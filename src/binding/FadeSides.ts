import { MathUtils, Quaternion } from 'three';
import type { FadeOrigin } from '../playback/layers/FadeOrigin.js';
import type { Playback } from '../playback/layers/Playback.js';
import type { ClipSource } from '../playback/motion/ClipSource.js';
import type { WeightedClip } from '../playback/motion/WeightedClip.js';
import type { BoundClip } from './BoundClip.js';
import type { ClipBinding } from './ClipBinding.js';
import { FlatBlend, flattenLayers, type FlatEntry, type WeightedLayer } from './flattenLayers.js';
import type { BoundTrack } from './skeleton/BoundTrack.js';
import type { TrackGroup } from './TrackGroup.js';
import { RotationBlend } from './tracks/RotationBlend.js';
import { RotationPath, type RotationRange } from './tracks/RotationPath.js';

/** Two clips that never come this far apart on a bone cannot flip it, even in a blend with a third. */
const SAFE_ANGLE = MathUtils.degToRad(120);
/** Stands for the rest pose among the clips. */
const REST = null;

/** The sign that each clip's path keeps on one bone, for as long as the fades run. */
type Sides = Map<WeightedClip | typeof REST, number>;

/** A clip now, or as it stood when a fade began. */
interface ClipAt {
  readonly source: ClipSource;
  readonly weight: number;
  readonly clip: WeightedClip;
  readonly cycle: number;
  readonly time: number;
}

/** Takes a bone's blend on the side that its fade began on, and the blend by the short way, as a mixer makes it. */
export type SideVisitor = (track: BoundTrack, sameSide: Quaternion, shortWay: Quaternion) => void;

const rotation = new Quaternion();

/**
 * Keeps a fade from flipping. A mixer blends two rotations by the short way round, so when they pass half a turn
 * apart, as a roll and a run do, the bone jumps to the other side. This finds the few bones where that can happen,
 * and gives their blend on the side that the fade began on. It needs only the playback, and no earlier pose.
 */
export class FadeSides {
  /** By two clips, or a clip and the rest pose: the bones on which they can be far apart. */
  private readonly wideTracks = new Map<BoundClip, Map<BoundClip | typeof REST, BoundTrack[]>>();
  /** Playback makes a new list of origins whenever a fade begins. */
  private readonly sides = new WeakMap<readonly FadeOrigin[], Map<BoundTrack, Sides>>();

  /** It holds for one version of the binding. */
  constructor(private readonly binding: ClipBinding) {}

  /** Visits each bone of a group that could flip. `blend` is that group's, as the playback stands. */
  visit(
    playback: Playback,
    group: TrackGroup,
    blend: FlatBlend<WeightedClip, BoundClip>,
    visitor: SideVisitor,
  ): void {
    if (playback.fadeOrigins.length === 0) return;
    const entries = blend.toArray().filter(({ content }) => !content.additive);
    for (const track of this.findWideTracks(entries)) {
      if (!group.tracks.includes(track)) continue;
      const now = entries.map(({ clip, weight }) => ({
        source: clip.source,
        weight,
        clip,
        cycle: clip.cycle,
        time: clip.time,
      }));
      const sides = new Map(this.sidesOf(track, group, playback));
      visitor(track, this.blend(track, now, sides).value, this.blend(track, now, new Map()).value);
    }
  }

  private findWideTracks(entries: readonly FlatEntry<WeightedClip, BoundClip>[]): Set<BoundTrack> {
    const showsRest = entries.reduce((sum, { weight }) => sum + weight, 0) < 1 - 1e-9;
    const clips = entries.map(({ content }) => content);
    const wide = new Set<BoundTrack>();
    for (const clip of new Set(clips)) {
      const others = new Set(clips.slice(clips.indexOf(clip) + 1));
      for (const other of showsRest ? [...others, REST] : others) {
        for (const track of this.wideTracksOf(clip, other)) wide.add(track);
      }
    }
    return wide;
  }

  private wideTracksOf(a: BoundClip, b: BoundClip | typeof REST): BoundTrack[] {
    const byOther = this.wideTracks.get(a) ?? new Map<BoundClip | typeof REST, BoundTrack[]>();
    if (!byOther.has(b)) {
      const isWide = (track: BoundTrack): boolean => {
        const [first, second] = [rangeOf(a, track), rangeOf(b, track)];
        return first.centre.angleTo(second.centre) + first.radius + second.radius > SAFE_ANGLE;
      };
      const rotations = this.binding.skeleton.tracks.filter(({ transform }) => transform === 'quaternion');
      this.wideTracks.set(a, byOther.set(b, rotations.filter(isWide)));
    }
    return byOther.get(b)!;
  }

  /** As each fade begins, what shows keeps its side, and all else takes the side nearest to the pose. */
  private sidesOf(track: BoundTrack, group: TrackGroup, playback: Playback): Sides {
    const byTrack = this.sides.get(playback.fadeOrigins) ?? new Map<BoundTrack, Sides>();
    if (byTrack.has(track)) return byTrack.get(track)!;
    const sides: Sides = new Map();
    for (const origin of playback.fadeOrigins) {
      const layers = rewind(playback, origin);
      const entries = flattenLayers(layers, group, new FlatBlend<ClipAt, BoundClip>()).toArray();
      const showing = entries.flatMap(({ clip, content, weight }) =>
        content.additive ? [] : { ...clip, weight },
      );
      const kept = new Set(showing.map(({ clip }) => clip));
      for (const clip of sides.keys()) if (clip && !kept.has(clip)) sides.delete(clip);
      const pose = this.blend(track, showing, sides);
      for (const each of layers.flatMap(({ playheads }) => playheads[0].motion.clips)) {
        if (!kept.has(each.clip) && this.sample(track, each)) sides.set(each.clip, pose.nearSide(rotation));
      }
    }
    this.sides.set(playback.fadeOrigins, byTrack.set(track, sides));
    return sides;
  }

  /** Blends in the mixer's order. Whatever has no side yet is given the near one. */
  private blend(track: BoundTrack, clips: readonly ClipAt[], sides: Sides): RotationBlend {
    const blend = new RotationBlend();
    const add = (key: WeightedClip | typeof REST, weight: number): void => {
      if (!sides.has(key)) sides.set(key, blend.nearSide(rotation));
      blend.add(rotation, sides.get(key)!, weight);
    };
    for (const each of clips) if (this.sample(track, each)) add(each.clip, each.weight);
    rotation.fromArray(track.rest as number[]);
    if (blend.weight < 1 - 1e-9) add(REST, 1 - blend.weight);
    else sides.set(REST, blend.nearSide(rotation));
    return blend;
  }

  /** Writes a clip's rotation into `rotation`. Returns false if the clip leaves the bone at rest. */
  private sample(track: BoundTrack, { source, cycle, time }: ClipAt): boolean {
    const keys = this.binding.clipOf(source)?.movingTrack(track);
    if (!keys) return false;
    RotationPath.of(keys).sample(time, cycle, rotation);
    return true;
  }
}

function rangeOf(clip: BoundClip | typeof REST, track: BoundTrack): RotationRange {
  const keys = clip?.movingTrack(track);
  return keys
    ? RotationPath.of(keys)
    : { centre: new Quaternion().fromArray(track.rest as number[]), radius: 0 };
}

/** The layers with the weights and times that they had as a fade began. */
function rewind({ layers }: Playback, origin: FadeOrigin): WeightedLayer<ClipAt>[] {
  return layers.map(({ table, weight, playheads }) => {
    const { weight: value = 0, outside = 0 } = origin.layers.get(weight) ?? {};
    const clips = playheads
      .flatMap(({ motion }) => motion.clips)
      .flatMap((clip) =>
        origin.clips.has(clip) ? { source: clip.source, clip, ...origin.clips.get(clip)! } : [],
      );
    return { table, weight: { value, outside }, playheads: [{ weight: 1, motion: { clips } }] };
  });
}
