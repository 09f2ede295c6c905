import { Sphere, Vector3, type KeyframeTrack, type Object3D } from 'three';
import type { ClipBinding } from '../../binding/ClipBinding.js';
import { sampleTrack } from '../../binding/tracks/readTrack.js';
import type { Joint } from '../template/Joint.js';
import { FlatSkeletons } from './FlatSkeletons.js';

/**
 * A sphere in the root's space that holds the character through any blend of its clips. It lets each animated node
 * turn any way at all, so it needs no poses.
 */
export function boundsOf(binding: ClipBinding, joints: readonly Joint[]): Sphere {
  const hierarchy = new FlatSkeletons(binding, joints).hierarchyHolding(new Map());
  const ranges = new Map<Object3D, { shift: number; scale: number }>();
  const bounds = new Sphere();
  for (const joint of joints) {
    let { node, offset } = hierarchy.anchor(joint);
    const sphere = joint.bounds.getBoundingSphere(new Sphere()).applyMatrix4(offset);
    while (node !== hierarchy.root) {
      if (!ranges.has(node)) ranges.set(node, rangeOf(node, binding));
      const { shift, scale } = ranges.get(node)!;
      sphere.set(node.position, (sphere.center.length() + sphere.radius) * scale + shift);
      ({ node, offset } = hierarchy.mountOf(node));
      sphere.applyMatrix4(offset);
    }
    bounds.union(sphere);
  }
  return bounds;
}

/** How far the clips can shift a node from its rest, and its greatest scale. */
function rangeOf(node: Object3D, binding: ClipBinding): { shift: number; scale: number } {
  const largestSide = ({ x, y, z }: Vector3): number => Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  const greatest = (
    transform: 'position' | 'scale',
    additive: boolean,
    measure: (key: Vector3) => number,
  ): number => {
    const target = binding.skeleton.find(node, transform);
    const clips = binding.clips.filter((clip) => clip.additive === additive);
    const keys = clips.flatMap((clip) => keysOf(target && clip.movingTrack(target)));
    return keys.reduce((most, key) => Math.max(most, measure(key)), 0);
  };
  const shift = greatest('position', false, (key) => key.distanceTo(node.position));
  const scale = Math.max(greatest('scale', false, largestSide), largestSide(node.scale));
  return {
    shift: shift + greatest('position', true, (key) => key.length()),
    scale: scale + greatest('scale', true, largestSide),
  };
}

function keysOf(track: KeyframeTrack | undefined): Vector3[] {
  return track ? Array.from(track.times, (time) => new Vector3().fromArray(sampleTrack(track, time))) : [];
}
