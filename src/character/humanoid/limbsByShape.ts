import { Box3, Vector3, type Object3D } from 'three';
import { bestOf, distanceBetween, lengthOf, midpointOf, positionOf } from '../base/hierarchy.js';
import { directionOf } from '../base/transforms.js';
import { mapSides, type Limb, type Limbs, type Side } from './Humanoid.js';
import type { JointTree } from './JointTree.js';

type Chain = Object3D[];
type Pair = Record<Side, Chain>;

/** More children than any torso bone has. It bounds the search in a file of thousands of siblings. */
const MAX_BRANCHES = 24;
/** A hand with its fingers is at most this share of its arm. */
const MAX_END_SHARE = 0.36;

/**
 * Finds the limbs of a standing skeleton whose names say nothing: pairs of like chains, of which the legs reach the
 * ground and the arms start high above them. Which side is the left is only a guess.
 */
export function limbsByShape(tree: JointTree): Limbs | undefined {
  const joints = tree.joints.filter((joint) => tree.carriesSkin(joint));
  const box = new Box3().setFromPoints(joints.map(positionOf));
  const height = box.max.y - box.min.y;
  const levelOf = (joint: Object3D): number => (positionOf(joint).y - box.min.y) / height;
  const pairs = joints.flatMap((joint) => pairsUnder(joint, tree, height));
  const longest = (candidates: Pair[]): Pair | undefined => bestOf(candidates, (pair) => lengthOf(pair.Left));

  // Fingers may hang as low as feet, but start low too.
  const isLeg = (chain: Chain): boolean => levelOf(chain[0]) < 0.75 && lengthOf(chain) > height * 0.22;
  const legs = longest(pairs.filter(({ Left }) => levelOf(Left.at(-1)!) < 0.15 && isLeg(Left)));
  if (!legs) return undefined;
  const raised = pairs.filter(({ Left }) => levelOf(Left[0]) > levelOf(legs.Left[0]) + 0.1);
  // Long hair and wings are pairs too, but have no fingers.
  const arms = longest(raised.filter(({ Left }) => wristIndex(Left, tree) >= 2)) ?? longest(raised);
  if (!arms || lengthOf(arms.Left) < height * 0.15) return undefined;
  const centre = midpointOf([arms.Left[0], arms.Right[0]]);
  return {
    arms: mapSides((side) => armOf(arms[side], tree, centre)),
    legs: mapSides((side) => legOf(legs[side].slice(hasPelvisBones(legs) ? 1 : 0))),
  };
}

/** Fills in a limb of which the names gave only the first bone. */
export function completeLimb(limb: Limb, tree: JointTree, isArm: boolean): Limb {
  if (limb.lower) return limb;
  const chain = withoutRepeats(tree.chainFrom(limb.upper), tree).filter((joint) => joint.type === 'Bone');
  const end = limb.end ? chain.indexOf(limb.end) : chain.length - 1;
  if (end < 2) return limb;
  if (limb.end) return { ...limb, ...jointsUpTo(chain, end) };
  return { ...limb, ...(isArm ? jointsUpTo(chain, handIndex(chain, tree)) : legOf(chain)) };
}

function pairsUnder(parent: Object3D, tree: JointTree, height: number): Pair[] {
  const branches = tree.childrenOf(parent).filter((child) => tree.carriesSkin(child));
  if (branches.length < 2) return [];
  const chains = branches
    .slice(0, MAX_BRANCHES)
    .map((branch) => withoutRepeats(tree.chainFrom(branch), tree))
    .filter((chain) => chain.length >= 3);
  return chains.flatMap((Left) =>
    chains.flatMap((Right) => {
      const apart = positionOf(Left[1]).sub(positionOf(Right[1]));
      const isAlike = Math.abs(lengthOf(Left) / lengthOf(Right) - 1) < 0.1;
      // Of the two orders of a pair, this takes the one that suits a body facing +z or +x.
      const isInOrder = apart.dot(new Vector3(1, 0, -0.9)) > 0;
      const isBeside = Math.abs(apart.y) < height * 0.05 && apart.length() > height * 0.03;
      return isAlike && isInOrder && isBeside ? [{ Left, Right }] : [];
    }),
  );
}

/** Keeps the first of several joints at one place. */
function withoutRepeats(chain: Chain, tree: JointTree): Chain {
  return chain.filter((joint, index) => index === 0 || tree.areApart(chain[index - 1], joint));
}

/** Where a chain fans out into fingers, or -1. Twist bones branch off too, but have no joints of their own. */
function wristIndex(chain: Chain, tree: JointTree): number {
  const isFinger = (child: Object3D): boolean => tree.childrenOf(child).length > 0;
  return chain.findIndex(
    (joint, index) =>
      lengthOf(chain.slice(index)) < lengthOf(chain) / 2 &&
      tree.childrenOf(joint).filter(isFinger).length > 1,
  );
}

function handIndex(chain: Chain, tree: JointTree): number {
  const wrist = wristIndex(chain, tree);
  if (wrist >= 2) return wrist;
  // A twist bone comes before the hand if the limb would be more evenly halved by going on.
  const first = chain.findIndex(
    (_, index) => index >= 2 && lengthOf(chain.slice(index)) <= lengthOf(chain) * MAX_END_SHARE,
  );
  const isBetter = first + 1 < chain.length && imbalance(chain, first + 1) < imbalance(chain, first) - 0.05;
  return isBetter ? first + 1 : first;
}

/** How far the best elbow or knee is from the middle of a limb that ends at this index, from 0 to 1. */
function imbalance(chain: Chain, end: number): number {
  const { upper, lower } = jointsUpTo(chain, end);
  const [above, below] = [distanceBetween(upper, lower!), distanceBetween(lower!, chain[end])];
  return Math.abs(above - below) / (above + below);
}

/** The elbow or knee is the joint nearest to halfway, which passes over twist bones. */
function jointsUpTo(chain: Chain, index: number): Limb {
  const [upper, end] = [chain[0], chain[index]];
  const offCentre = (joint: Object3D): number =>
    Math.abs(distanceBetween(upper, joint) - distanceBetween(joint, end));
  return { upper, lower: bestOf(chain.slice(1, index), (joint) => -offCentre(joint)), end };
}

function armOf(chain: Chain, tree: JointTree, centre: Vector3): Limb {
  // A collarbone starts near the spine, and is much shorter than the arm.
  const [first, second] = chain.map((joint) => positionOf(joint).sub(centre).setY(0).length());
  const hasShoulder =
    chain.length > 3 && first < second * 0.55 && lengthOf(chain.slice(0, 2)) < lengthOf(chain) * 0.3;
  const arm = chain.slice(hasShoulder ? 1 : 0);
  return { ...jointsUpTo(arm, handIndex(arm, tree)), shoulder: hasShoulder ? chain[0] : undefined };
}

/** A pelvis bone reaches sideways from the middle to where the leg begins. */
function hasPelvisBones({ Left, Right }: Pair): boolean {
  if (Math.min(Left.length, Right.length) < 4) return false;
  const isShort = lengthOf(Left.slice(0, 2)) < lengthOf(Left.slice(1, 3)) * 0.7;
  return isShort && distanceBetween(Left[0], Right[0]) < distanceBetween(Left[1], Right[1]) * 0.6;
}

function legOf(leg: Chain): Limb {
  const dropAt = (index: number): number => -directionOf(leg[index], positionOf(leg[index + 1])).y;
  const [top, bottom] = [leg[0], leg.at(-1)!].map((joint) => positionOf(joint).y);
  const isLow = (joint: Object3D): boolean => positionOf(joint).y - bottom < (top - bottom) * 0.45;
  // Twist bones go on downwards, where a foot turns forward. A beast's hock turns too, but high up.
  const ankle = leg.findIndex(
    (_, index) => index === leg.length - 1 || (index >= 2 && dropAt(index) < 0.9 && isLow(leg[index])),
  );
  return { ...jointsUpTo(leg, ankle), toes: leg.at(ankle + 1) };
}
