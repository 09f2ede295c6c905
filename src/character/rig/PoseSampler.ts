import type { AnimationClip, Object3D, Quaternion, Vector3 } from 'three';
import { samplerOf, targetOf } from '../base/tracks.js';

type Channel = Vector3 | Quaternion;

/** The values of every node's position, rotation and scale. */
export type Pose = readonly number[][];

/** Puts a private clone into a clip's pose at any time, for measuring. Only transforms are posed. */
export class PoseSampler {
  /** The pose that the file left in its nodes, which a node keeps where a clip has no track for it. */
  readonly saved: Pose;
  readonly #root: Object3D;
  readonly #nodes = new Map<string, Object3D>();
  readonly #channels: Channel[] = [];
  readonly #writers = new WeakMap<AnimationClip, ((seconds: number) => void)[]>();

  /** `root` is the top of the hierarchy that `scene` is in. */
  constructor(root: Object3D, scene: Object3D) {
    this.#root = root;
    scene.traverse((node) => {
      this.#nodes.set(node.name, node);
      this.#channels.push(node.position, node.quaternion, node.scale);
    });
    this.saved = this.capture();
    this.update();
  }

  node(name: string): Object3D | undefined {
    return this.#nodes.get(name);
  }

  capture(): Pose {
    return this.#channels.map((channel) => channel.toArray());
  }

  restore(pose: Pose): void {
    this.#write(pose);
    this.update();
  }

  pose(clip: AnimationClip, seconds = 0): void {
    this.#write(this.saved);
    for (const write of this.#writersOf(clip)) write(seconds);
    this.update();
  }

  update(): void {
    this.#root.updateMatrixWorld(true);
  }

  /** Reads something at `steps + 1` even times, from the clip's start to its end. */
  sample<Value>(clip: AnimationClip, steps: number, read: () => Value): Value[] {
    return Array.from({ length: steps + 1 }, (_, step) => {
      this.pose(clip, (clip.duration * step) / steps);
      return read();
    });
  }

  #write(pose: Pose): void {
    this.#channels.forEach((channel, index) => channel.fromArray(pose[index]));
  }

  #writersOf(clip: AnimationClip): ((seconds: number) => void)[] {
    const writers =
      this.#writers.get(clip) ??
      clip.tracks.flatMap((track) => {
        const { node, property } = targetOf(track);
        if (property !== 'position' && property !== 'quaternion' && property !== 'scale') return [];
        const channel = this.#nodes.get(node)?.[property];
        if (!channel) return [];
        const sample = samplerOf(track);
        return (seconds: number) => void channel.fromArray(sample(seconds) as number[]);
      });
    this.#writers.set(clip, writers);
    return writers;
  }
}
