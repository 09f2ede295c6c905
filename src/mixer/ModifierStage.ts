import type { Object3D } from 'three';
import { Subscribers } from '../common/callbacks/Subscribers.js';
import type { BoundSkeleton } from '../binding/skeleton/BoundSkeleton.js';
import type { BaseAnimator } from '../playback/BaseAnimator.js';
import type { Modifier, ModifierContext } from './Modifier.js';

/** A node's position, rotation and scale. */
const NODE_SIZE = 10;
const after: number[] = [];

/** Runs an animator's modifiers after the mixer, and undoes what they did before the next pose. */
export class ModifierStage {
  /** Set as soon as the animator exists, which is before it can have a modifier. */
  animator: BaseAnimator = null!;
  /** Null until the first is added. Most animators have none, and their poses then read nothing more of this. */
  private modifiers: Subscribers<{ modifier: Modifier }> | null = null;
  /** Every node below the root, and its transform before the modifiers ran. */
  private readonly nodes: Object3D[] = [];
  private readonly before: number[] = [];
  /** The places in `nodes` of those that the modifiers changed. */
  private readonly changed: number[] = [];

  get isEmpty(): boolean {
    return !this.modifiers?.size;
  }

  add(modifier: Modifier): () => void {
    return (this.modifiers ??= new Subscribers()).subscribe({ modifier });
  }

  /** One that throws stops no other. The first error is thrown once all have run. */
  run(skeleton: BoundSkeleton, seconds: number): void {
    if (!this.modifiers?.size) return;
    const { root, nodes } = skeleton;
    const context: ModifierContext = {
      animator: this.animator,
      root,
      seconds,
      bone: (name) => nodes.bone(name, 'A modifier needs it'),
      restMatrix: (node) => skeleton.restMatrix(node),
    };
    const errors: unknown[] = [];
    this.record(root);
    this.modifiers.visit(({ modifier }) => {
      try {
        modifier(context);
      } catch (error) {
        errors.push(error);
      }
    });
    this.findChanges();
    if (errors.length > 0) throw errors[0];
  }

  /** Puts back every node that the last run changed, whether or not a clip has a track for it. */
  undo(): void {
    const { nodes, before, changed } = this;
    if (!this.modifiers || changed.length === 0) return;
    for (const index of changed.splice(0)) readTransform(nodes[index], before, index * NODE_SIZE);
  }

  /** Undoes the last run for a moment. Returns the function that brings it back. */
  suspend(): () => void {
    const { nodes, changed } = this;
    const suspended = changed.map((index) => ({ index, values: writeTransform(nodes[index], [], 0) }));
    this.undo();
    return () => {
      for (const { index, values } of suspended) readTransform(nodes[index], values, 0);
      changed.push(...suspended.map(({ index }) => index));
    };
  }

  /** The root itself is left out: it is the caller's to place. */
  private record(root: Object3D): void {
    const { nodes, before } = this;
    nodes.length = 0;
    root.traverse((node) => node !== root && nodes.push(node));
    nodes.forEach((node, index) => writeTransform(node, before, index * NODE_SIZE));
  }

  private findChanges(): void {
    const { nodes, before, changed } = this;
    nodes.forEach((node, index) => {
      writeTransform(node, after, 0);
      if (after.some((value, i) => value !== before[index * NODE_SIZE + i])) changed.push(index);
    });
  }
}

function writeTransform(
  { position, quaternion, scale }: Object3D,
  values: number[],
  start: number,
): number[] {
  position.toArray(values, start);
  quaternion.toArray(values, start + 3);
  return scale.toArray(values, start + 7);
}

function readTransform({ position, quaternion, scale }: Object3D, values: number[], start: number): void {
  position.fromArray(values, start);
  quaternion.fromArray(values, start + 3);
  scale.fromArray(values, start + 7);
}
