import type { Object3D, Quaternion } from 'three';
import type { BoundClip, ClipPart } from '../binding/BoundClip.js';
import type { ClipBinding } from '../binding/ClipBinding.js';
import { faceInModelSpace, type LocalRotations } from '../binding/faceInModelSpace.js';
import { FadeSides, type SideVisitor } from '../binding/FadeSides.js';
import { FlatBlend, flattenLayers } from '../binding/flattenLayers.js';
import type { TrackGroup } from '../binding/TrackGroup.js';
import type { Playback } from '../playback/layers/Playback.js';
import type { WeightedClip } from '../playback/motion/WeightedClip.js';
import { flattenClip, type FlatClip } from './FlatClip.js';
import { FlatPose, NODE_SIZE, OFFSETS } from './FlatPose.js';
import { FlatSkeleton, type Joint } from './FlatSkeleton.js';

const blend = new FlatBlend<WeightedClip, BoundClip>();

/** Turns any member's playback into joint matrices, with no scene graph in between. It holds for one version of its binding. */
export class FlatSampler implements LocalRotations {
  private readonly skeleton: FlatSkeleton;
  private readonly pose: FlatPose;
  private readonly fadeSides: FadeSides;
  /** Flattened as they are first played. Null where a part moves none of this skeleton's nodes. */
  private readonly parts = new Map<ClipPart, FlatClip | null>();
  /** The flat clip of each entry of the blend. */
  private readonly playing: (FlatClip | null)[] = [];

  constructor(
    private readonly binding: ClipBinding,
    joints: readonly Joint[],
  ) {
    const moving = new Set([...binding.moving].map(({ node }) => node));
    this.skeleton = new FlatSkeleton(binding.skeleton.root, joints, moving);
    this.pose = new FlatPose(this.skeleton.rest);
    this.fadeSides = new FadeSides(binding);
  }

  /** The playback's clips must be up to date. */
  write(playback: Playback, out: Float32Array, start: number): void {
    this.pose.reset();
    for (const group of this.binding.groups) this.poseGroup(playback, group);
    faceInModelSpace(this.binding, playback, this);
    this.skeleton.write(this.pose.values, out, start);
  }

  getRotation(node: Object3D, target: Quaternion): Quaternion {
    const place = this.skeleton.places.get(node);
    if (place === undefined) return target.copy(node.quaternion);
    return target.fromArray(this.pose.values, place * NODE_SIZE + OFFSETS.quaternion).normalize();
  }

  setRotation(node: Object3D, rotation: Quaternion): void {
    const place = this.skeleton.places.get(node);
    if (place !== undefined) rotation.toArray(this.pose.values, place * NODE_SIZE + OFFSETS.quaternion);
  }

  private poseGroup(playback: Playback, group: TrackGroup): void {
    const { pose, playing } = this;
    const { entries, count } = flattenLayers(playback.layers, group, blend);
    while (playing.length < count) playing.push(null);
    for (let i = count - 1; i >= 0; i--) {
      const { clip, content, weight } = entries[i];
      const flat = (playing[i] = this.flatClipOf(content.partFor(group, clip, false)));
      if (flat && !content.additive) pose.blend(flat, clip.time, weight);
    }
    for (let i = count - 1; i >= 0; i--) {
      if (playing[i] && !entries[i].content.additive) pose.fillWithRest(playing[i]!);
    }
    this.fadeSides.visit(playback, group, blend, this.keepSide);
    for (let i = count - 1; i >= 0; i--) {
      const { clip, content, weight } = entries[i];
      if (playing[i] && content.additive) pose.add(playing[i]!, clip.time, weight);
    }
  }

  private readonly keepSide: SideVisitor = ({ node }, sameSide) => this.setRotation(node, sameSide);

  private flatClipOf(part: ClipPart | null): FlatClip | null {
    if (!part) return null;
    let flat = this.parts.get(part);
    if (flat === undefined) this.parts.set(part, (flat = this.flatten(part)));
    return flat;
  }

  private flatten({ tracks, clip, endings }: ClipPart): FlatClip | null {
    const columns = tracks.flatMap(([{ node, transform }, track]) => {
      const place = this.skeleton.places.get(node);
      return transform && place !== undefined
        ? { track, offset: place * NODE_SIZE + OFFSETS[transform] }
        : [];
    });
    return columns.length > 0 ? flattenClip(columns, clip.source.duration, endings) : null;
  }
}
