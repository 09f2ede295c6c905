import { Matrix4, Object3D, Vector3 } from 'three';
import { distanceBetween, positionOf } from '../base/hierarchy.js';
import { worldRotation } from '../base/transforms.js';
import type { Rig } from './Rig.js';

/** In body heights: from the wrist to the middle of a fist, where no fingers show it. */
const PALM_REACH = 0.04;

/**
 * Adds a node in the right palm of `scene`, a clone of the rig's model that is shown `metres` tall. Its unit is the
 * metre, and its axes are the world's when the arm is held out in a T.
 */
export function createGrip(
  { humanoid, tips, sampler }: Rig,
  scene: Object3D,
  metres: number,
): Object3D | undefined {
  if (!humanoid) return undefined;
  sampler.restore(humanoid.reference);
  const arm = humanoid.arms.Right;
  const wrist = tips.get(arm)!;
  const hand = arm.end ?? wrist.node;
  const rotation = worldRotation(hand).multiply(humanoid.tPose.get(hand)!.clone().invert());
  const { middle, index = middle } = humanoid.hands.Right;
  const reach = arm.end && index ? distanceBetween(arm.end, index[0]) * 0.85 : PALM_REACH;
  // A limb of one bone ends at the far side of its fist. Fingers close below the palm.
  const offset = new Vector3(arm.end || index ? -reach : reach, index ? -reach * 0.3 : 0, 0);
  const position = offset.applyQuaternion(rotation).add(arm.end ? positionOf(arm.end) : wrist.position);
  const world = new Matrix4().compose(position, rotation, new Vector3().setScalar(1 / metres));
  const grip = new Object3D();
  grip.applyMatrix4(hand.matrixWorld.clone().invert().multiply(world));
  scene.getObjectByName(hand.name)!.add(grip);
  return grip;
}
