import { MathUtils, Vector3 } from 'three';
import type { Bone } from '../Skeleton.js';
import { aim, type PosedSkeleton } from './PosedSkeleton.js';

/** A limb stops just short of straight, where the knee or elbow would snap. */
const FULL_STRETCH = 0.998;

/**
 * Two-bone IK: bends a limb so that its end reaches `target`, with the middle joint towards `pole`.
 * `restPole` is the way that joint points in the T pose.
 */
export function reach(
  figure: PosedSkeleton,
  [upper, lower, end]: readonly [Bone, Bone, Bone],
  target: Vector3,
  pole: Vector3,
  restPole: Vector3,
): void {
  const restUpper = figure.skeleton.offsetOf(lower);
  const restLower = figure.skeleton.offsetOf(end);
  const [a, b] = [restUpper.length(), restLower.length()];
  const line = target.clone().sub(figure.positionInModel(upper));
  const distance = MathUtils.clamp(line.length(), (a + b) * 0.25, (a + b) * FULL_STRETCH);
  line.setLength(distance);

  const hinge = line.clone().cross(pole).normalize();
  const opening = Math.acos((a * a + distance * distance - b * b) / (2 * a * distance));
  const toMiddle = line.clone().setLength(a).applyAxisAngle(hinge, opening);
  const point = (bone: Bone, rest: Vector3, direction: Vector3) =>
    figure.orient(bone, aim(direction, hinge).multiply(aim(rest, rest.clone().cross(restPole)).invert()));
  point(upper, restUpper, toMiddle);
  point(lower, restLower, line.sub(toMiddle));
}
