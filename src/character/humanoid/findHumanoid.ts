import type { Object3D } from 'three';
import {
  bestOf,
  commonAncestor,
  contains,
  distanceBetween,
  lineageOf,
  midpointOf,
  pathTo,
  positionOf,
} from '../base/hierarchy.js';
import {
  limbsIn,
  limbsOf,
  mapSides,
  pelvisOf,
  SIDES,
  type BoneMap,
  type Humanoid,
  type Limb,
  type Limbs,
} from './Humanoid.js';
import type { JointTree } from './JointTree.js';
import { completeLimb, limbsByShape } from './limbsByShape.js';

/** No limb has one half this many times as long as the other, so names that say so are misread. */
const MAX_SEGMENT_RATIO = 4;

/** The four limbs in the present pose: by `named` where the geometry bears that out, and otherwise by shape. */
export function findLimbs(tree: JointTree, named: BoneMap): Limbs | undefined {
  const hinted = limbsIn(named);
  const completed = hinted && {
    arms: mapSides((side) => completeLimb(hinted.arms[side], tree, true)),
    legs: mapSides((side) => completeLimb(hinted.legs[side], tree, false)),
  };
  // An animal's foreleg may have an arm's name at its top and a leg's further down.
  const uppers = completed ? limbsOf(completed).map(({ upper }) => upper) : [];
  if (uppers.some((a, index) => uppers.some((b, other) => index !== other && contains(a, b))))
    return limbsByShape(tree);
  return completed && limbsOf(completed).every(isPlausible) ? completed : (limbsByShape(tree) ?? completed);
}

function isPlausible({ upper, lower, end }: Limb): boolean {
  if (!lower || !end) return true;
  const ratio = distanceBetween(upper, lower) / distanceBetween(lower, end);
  return ratio < MAX_SEGMENT_RATIO && ratio > 1 / MAX_SEGMENT_RATIO;
}

/** Adds the hips, torso and head to the limbs of a body that stands in the present pose. */
export function findHumanoid(tree: JointTree, limbs: Limbs): Humanoid {
  const fork = commonAncestor(limbsOf(limbs).map(({ upper }) => upper));
  const hips = pelvisAbove(tree, fork, limbs);
  const torso = torsoOf(tree, fork, limbs);
  // 3ds Max hangs the collarbones from the neck.
  const isNeck = torso.length > 1 && centreBones(tree, /neck$/).includes(torso.at(-1)!);
  const neck = isNeck ? torso.pop() : undefined;
  const above = headOf(tree, neck ?? torso.at(-1) ?? hips, limbs);
  return { ...limbs, hips, torso, neck: neck ?? above.neck, head: above.head };
}

/** 3ds Max hangs the thighs from the first spine bone, and the pelvis above it would be left behind. */
function pelvisAbove(tree: JointTree, fork: Object3D, limbs: Limbs): Object3D {
  const pelvis = pelvisOf(limbs);
  const reach = midpointOf(SIDES.map((side) => limbs.arms[side].upper)).distanceTo(pelvis) / 2;
  const named = centreBones(tree, /(hips?|pelvis)$/);
  if (named.includes(fork)) return fork;
  const isPelvis = (node: Object3D): boolean =>
    (named.includes(node) || tree.owners.has(node)) && positionOf(node).distanceTo(pelvis) < reach;
  return lineageOf(fork).slice(1).find(isPelvis) ?? fork;
}

function centreBones(tree: JointTree, pattern: RegExp): Object3D[] {
  return tree.names
    .filter(({ side, part, isHelper }) => !side && !isHelper && pattern.test(part))
    .map(({ node }) => node);
}

/** The bones from the first above the hips to the one that carries the arms. */
function torsoOf(tree: JointTree, hips: Object3D, { arms, legs }: Limbs): Object3D[] {
  const shoulders = SIDES.map((side) => arms[side].upper);
  const named = centreBones(tree, /(spine|abdomen|torso|chest|waist|back|^ab)$/).filter(
    (node) => contains(hips, node) && SIDES.every((side) => !contains(node, legs[side].upper)),
  );
  const path = pathTo(hips, commonAncestor(shoulders)).filter((node) => !tree.copies.has(node));
  // A flattened export leaves the arms beside the spine instead of on it.
  if (!path.some((node) => tree.carriesSkin(node) && !isHelper(tree, node)))
    return named.filter((node) => positionOf(node).y < midpointOf(shoulders).y);
  return path.slice(
    Math.max(
      0,
      path.findIndex((node) => named.includes(node)),
    ),
  );
}

function isHelper(tree: JointTree, node: Object3D): boolean {
  return tree.names.some((name) => name.node === node && name.isHelper);
}

function headOf(tree: JointTree, chest: Object3D, { arms }: Limbs): Pick<Humanoid, 'neck' | 'head'> {
  const isFree = (node: Object3D): boolean =>
    !contains(node, chest) && SIDES.every((side) => !contains(node, arms[side].upper));
  const [neck, head] = [/neck$/, /head$/].map((pattern) => centreBones(tree, pattern).find(isFree));
  if (head) return { neck, head };
  const rising = tree.childrenOf(chest).filter((child) => isFree(child) && tree.carriesSkin(child));
  // Shoulder plates rise as high as a head, but not between the shoulders.
  const centre = midpointOf([arms.Left.upper, arms.Right.upper]);
  const offCentre = (joint: Object3D): number => positionOf(joint).sub(centre).setY(0).length();
  const first = neck ?? bestOf(rising, (child) => positionOf(child).y - offCentre(child) * 2);
  if (!first || positionOf(first).y <= positionOf(chest).y) return {};
  // The head has the most skin, and comes after at most two neck bones. With no skin, it is the last before the end.
  const chain = tree.chainFrom(first);
  const joints = chain.slice(
    0,
    Math.min(3, tree.meshes.length > 0 ? chain.length : Math.max(1, chain.length - 1)),
  );
  const top = bestOf(joints.toReversed(), (joint) => tree.owners.get(joint) ?? 0)!;
  return top === first ? { head: first } : { neck: first, head: top };
}
