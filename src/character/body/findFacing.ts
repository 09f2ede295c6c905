import { Vector3, type Object3D } from 'three';
import { midpointOf, positionOf } from './hierarchy.js';
import { SIDES, type Humanoid } from './Humanoid.js';
import type { BoneName } from './readBoneName.js';

const UP = new Vector3(0, 1, 0);

/** The quarter turns about y, in radians, that make a model in its rest pose face +z. 0 if nothing tells. */
export function findFacing(humanoid: Humanoid | undefined, names: readonly BoneName[]): number {
  const forward = (humanoid && forwardOfHumanoid(humanoid)) ?? forwardByHead(names) ?? forwardBySides(names);
  return forward ? (-Math.round(Math.atan2(forward.x, forward.z) / (Math.PI / 2)) * Math.PI) / 2 : 0;
}

/** Sides are sometimes named as the viewer sees them, or only guessed, so the toes have the last word. */
function forwardOfHumanoid({ legs, arms }: Humanoid): Vector3 {
  const across = midpointOf([legs.Left.upper, arms.Left.upper]).sub(
    midpointOf([legs.Right.upper, arms.Right.upper]),
  );
  const forward = across.cross(UP).normalize();
  const pointing = new Vector3();
  for (const { end, toes } of SIDES.map((side) => legs[side])) {
    if (end && toes) pointing.add(positionOf(toes).sub(positionOf(end)).normalize());
  }
  return pointing.dot(forward) < -0.6 ? forward.negate() : forward;
}

/** An animal's head lies ahead of its body. */
function forwardByHead(names: readonly BoneName[]): Vector3 | undefined {
  const head = names.find(({ part }) => part.endsWith('head'));
  const rear =
    names.find(({ part }) => part.endsWith('tail')) ?? names.find(({ part }) => /(hips?|pelvis)$/.test(part));
  const reach = head && rear && positionOf(head.node).sub(positionOf(rear.node));
  return reach && Math.hypot(reach.x, reach.z) > Math.abs(reach.y) ? reach : undefined;
}

function forwardBySides(names: readonly BoneName[]): Vector3 | undefined {
  const [left, right] = SIDES.map((wanted): Object3D[] =>
    names.filter(({ side }) => side === wanted).map(({ node }) => node),
  );
  return left.length > 0 && right.length > 0 ? midpointOf(left).sub(midpointOf(right)).cross(UP) : undefined;
}
