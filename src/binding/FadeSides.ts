import { Quaternion } from 'three';
import type { FadeOrigin } from '../playback/layers/FadeOrigin.js';
import type { Playback } from '../playback/layers/Playback.js';
import type { ClipSource } from '../playback/motion/ClipSource.js';
import type { WeightedClip } from '../playback/motion/WeightedClip.js';
import type { BoundClip } from './BoundClip.js';
import type { ClipBinding } from './ClipBinding.js';
import { FlatBlend, flattenLayers, type WeightedLayer } from './flattenLayers.js';
import type { BoundTrack } from './skeleton/BoundTrack.js';
import type { TrackGroup } from './TrackGroup.js';
import { RotationBlend } from './tracks/RotationBlend.js';
import { negate, RotationPath } from './tracks/RotationPath.js';
import { WideTracks } from './WideTracks.js';

/** The dot product of two rotations about 170° apart. A sampler's rounding cannot take closer ones past half a turn. */
const MIN_CLOSE_DOT = 0.09;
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
const earlier: Quaternion[] = [];

/**
 * Keeps a fade from flipping. A mixer blends two rotations by the short way round, so when they pass half a turn
 * apart, as a roll and a run do, the bone jumps to the other side. This finds the few bones where that can happen,
 * and gives their blend on the side that the fade began on. It needs only the playback, and no earlier pose.
 */
export class FadeSides {
  private readonly wideTracks = new WideTracks();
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
    const tracks = this.wideTracks.among(group, blend);
    if (tracks.length === 0) return;
    const now: ClipAt[] = [];
    for (const { clip, content, weight } of blend.toArray()) {
      if (!content.additive)
        now.push({ source: clip.source, weight, clip, cycle: clip.cycle, time: clip.time });
    }
    const startingSides = this.sidesOf(tracks, group, playback);
    for (const track of tracks) {
      const sides = startingSides.get(track)!;
      if (this.staysClose(track, now, sides)) continue;
      visitor(track, this.blend(track, now, new Map(sides)).value, this.blend(track, now, new Map()).value);
    }
  }

  /** Whether each clip, on its own side, is well within half a turn of all the others. Then the short way is right. */
  private staysClose(track: BoundTrack, clips: readonly ClipAt[], sides: Sides): boolean {
    let [count, total] = [0, 0];
    const isClose = (key: WeightedClip | typeof REST, weight: number): boolean => {
      if (!sides.has(key)) return false;
      if (sides.get(key)! < 0) negate(rotation);
      for (let i = 0; i < count; i++) if (earlier[i].dot(rotation) < MIN_CLOSE_DOT) return false;
      (earlier[count++] ??= new Quaternion()).copy(rotation);
      total += weight;
      return true;
    };
    for (const each of clips) if (this.sample(track, each) && !isClose(each.clip, each.weight)) return false;
    rotation.fromArray(track.rest as number[]);
    return total >= 1 - 1e-9 || isClose(REST, 0);
  }

  /** As each fade begins, what shows keeps its side, and all else takes the side nearest to the pose. */
  private sidesOf(
    tracks: readonly BoundTrack[],
    group: TrackGroup,
    playback: Playback,
  ): Map<BoundTrack, Sides> {
    let byTrack = this.sides.get(playback.fadeOrigins);
    if (!byTrack) this.sides.set(playback.fadeOrigins, (byTrack = new Map()));
    const missing = tracks.filter((track) => !byTrack.has(track));
    if (missing.length === 0) return byTrack;
    for (const track of missing) byTrack.set(track, new Map());
    for (const origin of playback.fadeOrigins) {
      const layers = rewind(playback, origin);
      const entries = flattenLayers(layers, group, new FlatBlend<ClipAt, BoundClip>()).toArray();
      const showing = entries
        .filter(({ content }) => !content.additive)
        .map(({ clip, weight }) => ({ ...clip, weight }));
      const kept = new Set(showing.map(({ clip }) => clip));
      const hidden = layers
        .flatMap(({ playheads }) => playheads[0].motion.clips)
        .filter(({ clip }) => !kept.has(clip));
      for (const track of missing) {
        const sides = byTrack.get(track)!;
        for (const clip of sides.keys()) if (clip && !kept.has(clip)) sides.delete(clip);
        const pose = this.blend(track, showing, sides);
        for (const each of hidden)
          if (this.sample(track, each)) sides.set(each.clip, pose.nearSide(rotation));
      }
    }
    return byTrack;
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
