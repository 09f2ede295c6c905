import type { AnimationClip, Object3D, Quaternion, Vector3 } from 'three';
import { samplerOf, targetOf } from '../base/tracks.js';

type Channel = Vector3 | Quaternion;

/** Puts a private clone into a clip's pose at any time, for measuring. Only transforms are posed. */
export class Poser {
  readonly #root: Object3D;
  readonly #nodes = new Map<string, Object3D>();
  readonly #rest: [Channel, number[]][] = [];
  readonly #writers = new WeakMap<AnimationClip, ((seconds: number) => void)[]>();

  /** The pose of `scene` now is its rest pose. `root` is the top of its hierarchy. */
  constructor(root: Object3D, scene: Object3D) {
    this.#root = root;
    scene.traverse((node) => {
      this.#nodes.set(node.name, node);
      for (const channel of [node.position, node.quaternion, node.scale])
        this.#rest.push([channel, [...channel]]);
    });
  }

  node(name: string): Object3D | undefined {
    return this.#nodes.get(name);
  }

  /** With no clip, the rest pose. */
  pose(clip?: AnimationClip, seconds = 0): void {
    for (const [channel, values] of this.#rest) channel.fromArray(values);
    if (clip) for (const write of this.#writersOf(clip)) write(seconds);
    this.#root.updateMatrixWorld(true);
  }

  /** Reads something at `steps + 1` even times, from the clip's start to its end. */
  sample<Value>(clip: AnimationClip, steps: number, read: () => Value): Value[] {
    return Array.from({ length: steps + 1 }, (_, step) => {
      this.pose(clip, (clip.duration * step) / steps);
      return read();
    });
  }

  #writersOf(clip: AnimationClip): ((seconds: number) => void)[] {
    const writers =
      this.#writers.get(clip) ??
      clip.tracks.flatMap((track) => {
        const { node, property } = targetOf(track);
        if (property !== 'position' && property !== 'quaternion' && property !== 'scale') return [];
        const channel = this.#nodes.get(node)?.[property];
        const sample = samplerOf(track);
        return channel ? [(seconds: number) => void channel.fromArray(sample(seconds) as number[])] : [];
      });
    this.#writers.set(clip, writers);
    return writers;
  }
}
