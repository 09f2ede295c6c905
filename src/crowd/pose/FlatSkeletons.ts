import type { Object3D } from 'three';
import type { ClipBinding } from '../../binding/ClipBinding.js';
import type { BoundTrack } from '../../binding/skeleton/BoundTrack.js';
import { findVrmLeaders } from '../template/findVrmLeaders.js';
import { Hierarchy } from '../template/Hierarchy.js';
import type { NodeSpace } from '../template/Joint.js';
import type { LocalTransform } from '../template/transforms.js';
import { FlatSkeleton } from './FlatSkeleton.js';

/** The value that each property keeps through some blend. Any other that a clip moves varies. */
export type HeldValues = ReadonlyMap<BoundTrack, readonly number[]>;

/** Makes a character's skeleton for each way of holding part of it still. Many blends hold it alike, and share one. */
export class FlatSkeletons {
  /** The positions, rotations and scales that some clip changes. */
  readonly animated: readonly BoundTrack[];
  private readonly leaders: ReadonlyMap<Object3D, NodeSpace>;
  private readonly made = new Map<string, FlatSkeleton>();

  constructor(
    private readonly binding: ClipBinding,
    private readonly joints: readonly NodeSpace[],
  ) {
    this.animated = [...binding.moving].filter(({ transform }) => transform);
    this.leaders = findVrmLeaders(
      binding.skeleton.root,
      this.animated.map(({ node }) => node),
    );
  }

  holding(held: HeldValues): FlatSkeleton {
    const key = this.animated.map((target) => String(held.get(target))).join(' ');
    if (!this.made.has(key)) this.made.set(key, new FlatSkeleton(this.hierarchyHolding(held), this.joints));
    return this.made.get(key)!;
  }

  hierarchyHolding(held: HeldValues): Hierarchy {
    const transforms = new Map<Object3D, LocalTransform>();
    for (const [{ node, transform }, value] of held) {
      const { position, quaternion, scale } = node;
      const own = transforms.get(node) ?? {
        position: position.clone(),
        quaternion: quaternion.clone(),
        scale: scale.clone(),
      };
      own[transform!].fromArray(value as [number, number, number, number]);
      transforms.set(node, own);
    }
    const moving = this.animated.filter((target) => !held.has(target)).map(({ node }) => node);
    return new Hierarchy(this.binding.skeleton.root, moving, transforms, this.leaders);
  }
}
