import type { Object3D } from 'three';
import { bestOf, commonAncestor, contains, lineageOf, midpointOf, positionOf } from './hierarchy.js';
import { SIDES, type Humanoid, type Limbs } from './Humanoid.js';
import { limbsByName } from './limbsByName.js';
import { limbsByShape } from './limbsByShape.js';
import type { BoneName } from './readBoneName.js';

/** The cosine of how far a torso may lean. A four-legged animal has arms and legs by name, too. */
const UPRIGHT = 0.7;

/** Reads a skeleton in its rest pose. Undefined unless it stands on two legs and has two arms. */
export function findHumanoid(joints: readonly Object3D[], names: readonly BoneName[]): Humanoid | undefined {
  const limbs = limbsByName(names) ?? limbsByShape(joints);
  if (!limbs || !isUpright(limbs)) return undefined;
  const arms = SIDES.map((side) => limbs.arms[side].upper);
  const legs = SIDES.map((side) => limbs.legs[side].upper);
  const hips = commonAncestor([...arms, ...legs]);
  const [spine, ...above] = torsoOf(hips, arms, legs, names);
  const chest = above.at(-1);
  return { ...limbs, hips, spine, chest, ...headOf(chest ?? spine ?? hips, limbs, joints, names) };
}

/** Whether the shoulders are above the hips in the present pose. */
export function isUpright({ arms, legs }: Limbs): boolean {
  const [shoulders, hips] = [arms, legs].map((pair) => midpointOf([pair.Left.upper, pair.Right.upper]));
  return shoulders.sub(hips).normalize().y > UPRIGHT;
}

/** The bones from the first above the hips to the one that carries the arms. */
function torsoOf(hips: Object3D, arms: Object3D[], legs: Object3D[], names: readonly BoneName[]): Object3D[] {
  const named = names
    .filter(
      ({ node, side, part }) =>
        !side && /(spine|abdomen|torso|chest|waist)$/.test(part) && contains(hips, node),
    )
    .map(({ node }) => node)
    .filter((node) => !legs.some((leg) => contains(node, leg)));
  const lineage = lineageOf(commonAncestor(arms));
  const path = lineage.slice(0, lineage.indexOf(hips)).reverse();
  if (path.length > 0)
    return path.slice(
      Math.max(
        0,
        path.findIndex((node) => named.includes(node)),
      ),
    );
  // A flattened export leaves the arms beside the spine instead of on it.
  return named.filter((node) => positionOf(node).y < midpointOf(arms).y);
}

function headOf(
  chest: Object3D,
  { arms }: Limbs,
  joints: readonly Object3D[],
  names: readonly BoneName[],
): Pick<Humanoid, 'neck' | 'head'> {
  const isFree = (node: Object3D): boolean =>
    !contains(node, chest) && SIDES.every((side) => !contains(node, arms[side].upper));
  const find = (pattern: RegExp): Object3D | undefined =>
    names.find(({ node, side, part }) => !side && pattern.test(part) && isFree(node))?.node;
  const [neck, head] = [find(/neck$/), find(/head$/)];
  if (neck ?? head) return { neck, head };
  const rising = chest.children.filter((child) => joints.includes(child) && isFree(child));
  const highest = bestOf(rising, (child) => positionOf(child).y);
  return highest && positionOf(highest).y > positionOf(chest).y ? { head: highest } : {};
}
