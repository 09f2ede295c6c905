import type { Object3D } from 'three';
import type { Playback } from '../playback/Playback.js';
import type { Fitting, Group, Lane } from '../rig/Fitting.js';
import { Mix } from '../rig/Mix.js';
import type { Target } from '../rig/Targets.js';
import { FlatPose, NODE_SIZE, OFFSETS } from './FlatPose.js';
import { FlatSkeleton, type Joint } from './FlatSkeleton.js';
import { flatten, type FlatClip } from './flatten.js';

const mix = new Mix();

/** Turns any member's playback into joint matrices, with no scene graph in between. */
export class Poser {
  private readonly skeleton: FlatSkeleton;
  private readonly pose: FlatPose;
  /** Flattened as they are first played. Null where a clip does nothing to a group. */
  private readonly parts = new Map<readonly Lane[], FlatClip | null>();
  /** The part that each of the mix's shares plays. */
  private readonly playing: (FlatClip | null)[] = [];

  constructor(
    root: Object3D,
    joints: readonly Joint[],
    private readonly fitting: Fitting,
    private readonly targets: readonly (Target | null)[],
  ) {
    const moving = targets.flatMap((target, channel) =>
      target && fitting.moves(channel) ? target.node : [],
    );
    this.skeleton = new FlatSkeleton(root, joints, new Set(moving));
    this.pose = new FlatPose(this.skeleton.rest);
  }

  write(playback: Playback, out: Float32Array, start: number): void {
    this.pose.reset();
    for (let i = 0; i < this.fitting.groups.length; i++) this.poseGroup(playback, this.fitting.groups[i]);
    this.skeleton.write(this.pose.values, out, start);
  }

  private poseGroup(playback: Playback, group: Group): void {
    const { pose, playing } = this;
    const { shares } = mix;
    mix.handOut(playback, group);
    while (playing.length < mix.count) playing.push(null);
    for (let i = mix.count - 1; i >= 0; i--) {
      const part = (playing[i] = this.partOf(group, shares[i].clip, shares[i].additive));
      if (part && !shares[i].additive) pose.blend(part, shares[i]);
    }
    for (let i = mix.count - 1; i >= 0; i--)
      if (playing[i] && !shares[i].additive) pose.fillWithRest(playing[i]!);
    for (let i = mix.count - 1; i >= 0; i--)
      if (playing[i] && shares[i].additive) pose.add(playing[i]!, shares[i]);
  }

  private partOf(group: Group, clip: number, additive: boolean): FlatClip | null {
    const part = this.fitting.part(group, clip, additive);
    if (!this.parts.has(part)) this.parts.set(part, this.flattenPart(part, clip));
    return this.parts.get(part)!;
  }

  private flattenPart(part: readonly Lane[], clip: number): FlatClip | null {
    const columns = part.flatMap(({ channel, curve }) => {
      const { node, transform } = this.targets[channel]!;
      const place = this.skeleton.places.get(node);
      return transform && place !== undefined
        ? { curve, offset: place * NODE_SIZE + OFFSETS[transform] }
        : [];
    });
    return columns.length > 0 ? flatten(columns, this.fitting.repertoire.durations[clip]) : null;
  }
}
