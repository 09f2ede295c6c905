import type { Object3D } from 'three';
import type { NodeSpace } from './Joint.js';
import { matrixWithin } from './transforms.js';

const PREFIX = 'Normalized_';

/**
 * three-vrm keeps a normalized copy of each humanoid bone, and its `update` makes the real bone follow that copy. If
 * the copies are what is animated, this gives each real bone's place on its copy.
 */
export function findVrmLeaders(root: Object3D, animated: readonly Object3D[]): Map<Object3D, NodeSpace> {
  const leaders = new Map<Object3D, NodeSpace>();
  if (!animated.some(({ name }) => name.startsWith(PREFIX))) return leaders;
  root.traverse((leader) => {
    const bone = leader.name.startsWith(PREFIX) && root.getObjectByName(leader.name.slice(PREFIX.length));
    if (!bone) return;
    leaders.set(bone, {
      node: leader,
      offset: matrixWithin(root, leader).invert().multiply(matrixWithin(root, bone)),
    });
  });
  return leaders;
}
