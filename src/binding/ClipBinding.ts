import { AdditiveAnimationBlendMode, type AnimationClip, type Object3D } from 'three';
import { quote } from '../common/validation/messages.js';
import { warnOnce } from '../common/validation/warnOnce.js';
import type { Mask } from '../controller/tables.js';
import type { ClipSet } from '../playback/motion/ClipSet.js';
import type { ClipSource } from '../playback/motion/ClipSource.js';
import type { UnboundTrack } from '../playback/stepping/Body.js';
import { BoundClip, type BoundClipContext } from './BoundClip.js';
import { Mirror } from './derived/Mirror.js';
import type { BindingOptions } from './options.js';
import { findRootBone, readRootMotionOptions, type RootMotionOptions } from './rootMotion/findRootBone.js';
import type { RootBone } from './rootMotion/splitRootMotion.js';
import { bindTracks, moves, type TrackMap } from './skeleton/bindTracks.js';
import { BoundSkeleton } from './skeleton/BoundSkeleton.js';
import type { BoundTrack } from './skeleton/BoundTrack.js';
import { groupTracks, type TrackGroup } from './TrackGroup.js';

/** The top of a part that a model-space mask holds: a bone inside the mask whose parent is outside it. */
export interface ModelSpaceRoot {
  readonly track: BoundTrack;
  readonly maskKey: string;
  /** From just below the animator's root down to its parent. */
  readonly ancestors: readonly Object3D[];
}

/**
 * A character's clips and masks on one skeleton. It sorts the animated properties into groups, and gives each clip
 * as the tracks to play for each group. The mixer and the crowd both sample what it gives.
 *
 * It starts with all that the controller can play, and grows when `playClip` or `setClips` brings more.
 */
export class ClipBinding implements BoundClipContext {
  readonly skeleton: BoundSkeleton;
  readonly rootMotionOptions: RootMotionOptions | null;
  groups: readonly TrackGroup[] = [];
  rootBone: RootBone | null = null;
  /** Parents come first. */
  modelSpaceRoots: readonly ModelSpaceRoot[] = [];
  unboundTracks: readonly UnboundTrack[] = [];
  /** The properties that some clip takes away from rest. */
  readonly moving = new Set<BoundTrack>();
  /** Counts the times that it has grown. Each time, its groups and parts are new ones. */
  version = 0;
  readonly clips: BoundClip[] = [];
  private readonly bySource = new WeakMap<ClipSource, BoundClip>();
  private readonly masks = new Map<string, (node: Object3D) => boolean>();
  private readonly splitsMorphs: boolean;
  private mirror: Mirror | null = null;

  /** Reads the body as it stands now, which becomes its rest pose. A missing bone is an error. */
  constructor(root: Object3D, clipSet: ClipSet, options: BindingOptions) {
    const { layers, clipUses } = clipSet.tables;
    this.skeleton = new BoundSkeleton(root, options.boneMap);
    this.rootMotionOptions = readRootMotionOptions(options.rootMotion);
    this.splitsMorphs = clipUses.some(({ covers }) => covers === 'moved');
    for (const { mask, name } of layers) if (mask) this.addMask(mask, `The mask of the layer ${quote(name)}`);
    for (const source of clipSet.allSources) this.addClip(source);
    this.arrange();
    for (const { mask, name } of layers)
      if (mask) this.checkMask(mask, `The mask of the layer ${quote(name)}`);
  }

  /** Null for a name that is mapped to null, or a clip that has not been included. */
  readonly clipOf = (source: ClipSource): BoundClip | null => {
    const known = this.bySource.get(source);
    if (known || !source.clip) return known ?? null;
    const found = this.clips.find((clip) => clip.matches(source));
    if (found) this.bySource.set(source, found);
    return found ?? null;
  };

  /** Whether `include` would have nothing to do. */
  includes(sources: readonly ClipSource[], masks: readonly Mask[]): boolean {
    return (
      masks.every(({ key }) => this.masks.has(key)) &&
      sources.every((source) => !source.clip || this.clipOf(source))
    );
  }

  /** Takes on more clips and masks. Properties that only they animate must be at rest. */
  include(sources: readonly ClipSource[], masks: readonly Mask[]): void {
    if (this.includes(sources, masks)) return;
    const newMasks = masks.filter(({ key }) => !this.masks.has(key));
    try {
      for (const mask of newMasks) this.addMask(mask, 'The mask of playClip');
      for (const source of sources) this.addClip(source);
    } finally {
      this.arrange();
    }
    for (const mask of newMasks) this.checkMask(mask, 'The mask of playClip');
  }

  groupOf(track: BoundTrack): TrackGroup {
    return this.groups.find(({ tracks }) => tracks.includes(track))!;
  }

  /** A new map each time, which the caller may change. */
  tracksOf(clip: AnimationClip, mirrored: boolean): TrackMap {
    const { tracks } = bindTracks(clip, this.skeleton, this.splitsMorphs);
    if (!mirrored) return tracks;
    return (this.mirror ??= new Mirror(this.skeleton)).apply(
      tracks,
      clip.blendMode === AdditiveAnimationBlendMode,
    );
  }

  private addClip(source: ClipSource): void {
    if (!source.clip || this.clipOf(source)) return;
    for (const clip of [source.clip, source.reference ?? source.clip]) {
      if (Array.isArray((clip as AnimationClip).tracks)) continue;
      throw new TypeError(
        `The clip ${quote(clip.name)} has no tracks. For logic alone, pass null as the root.`,
      );
    }
    const bound = new BoundClip(source, this);
    const { tracks, unbound } = bindTracks(bound.clip, this.skeleton, this.splitsMorphs);
    for (const [target, track] of source.mirrored ? this.tracksOf(bound.clip, true) : tracks) {
      if (!this.moving.has(target) && (source.reference || moves(target, track))) this.moving.add(target);
    }
    if (source.reference) this.tracksOf(source.reference as AnimationClip, source.mirrored);
    this.noteUnbound(bound, unbound);
    this.clips.push(bound);
    this.bySource.set(source, bound);
  }

  private noteUnbound({ clip, source }: BoundClip, unbound: readonly string[]): void {
    const { name } = source.use;
    if (
      unbound.length === 0 ||
      this.clips.some((other) => other.clip === clip && other.source.use.name === name)
    )
      return;
    this.unboundTracks = [...this.unboundTracks, ...unbound.map((track) => ({ clip: name, track }))];
    if (unbound.length * 2 <= clip.tracks.length) return;
    warnOnce(
      clip,
      `${unbound.length} of the ${clip.tracks.length} tracks of the clip ${quote(clip.name)} move nothing on this body, ` +
        `such as ${quote(unbound[0])}. If it was made for another skeleton, retarget it.`,
    );
  }

  private addMask(mask: Mask, description: string): void {
    const { skeleton } = this;
    if (this.masks.has(mask.key)) return;
    const holds = skeleton.nodes.mask(mask, `${description} needs it`);
    this.masks.set(mask.key, holds);
    if (!mask.modelSpace) return;
    const roots = [...this.modelSpaceRoots];
    const visit = (node: Object3D, ancestors: Object3D[]): void => {
      if (ancestors.length > 0 && holds(node) && !holds(node.parent!)) {
        const track = skeleton.bindTransform(node, 'quaternion');
        this.moving.add(track);
        roots.push({ track, maskKey: mask.key, ancestors });
      }
      for (const child of node.children) visit(child, [...ancestors, node]);
    };
    for (const child of skeleton.root.children) visit(child, []);
    this.modelSpaceRoots = roots.sort((a, b) => a.ancestors.length - b.ancestors.length);
  }

  private checkMask(mask: Mask, description: string): void {
    const holds = this.masks.get(mask.key)!;
    const isAnimated = ({ node }: BoundTrack): boolean => holds(node);
    if (this.clips.length === 0 || this.skeleton.tracks.some(isAnimated)) return;
    warnOnce(
      mask,
      `${description} covers no track of any clip. Check its bones' names, and what it excludes.`,
    );
  }

  /** Works out all that depends on the whole set of clips and masks. */
  private arrange(): void {
    const { skeleton, clips, rootMotionOptions } = this;
    this.version++;
    for (const clip of clips) clip.reset();
    // The root is the caller's to place, unless a clip really moves it.
    const owned = skeleton.tracks.filter(
      (track) => track.node !== skeleton.root || !track.transform || this.moving.has(track),
    );
    try {
      this.rootBone =
        rootMotionOptions &&
        findRootBone(skeleton, rootMotionOptions, (bone) => clips.some((clip) => clip.splitOn(bone)));
    } finally {
      this.groups = groupTracks(owned, this.masks, clips, this.clipOf);
    }
  }
}
