import { Box3, Vector3, type Object3D } from 'three';
import { bestOf, positionOf } from './hierarchy.js';
import type { Limb, Limbs, Side } from './Humanoid.js';

type Chain = Object3D[];
type Pair = Record<Side, Chain>;

/**
 * Finds the limbs of a skeleton whose names say nothing: mirrored chains of bones, of which the legs
 * reach the ground and the arms start high above them. The sides assume that it faces +z or +x.
 */
export function limbsByShape(joints: readonly Object3D[]): Limbs | undefined {
  const bones = new Set(joints.filter((joint) => joint.type === 'Bone'));
  const box = new Box3().setFromPoints([...bones].map(positionOf));
  const height = box.max.y - box.min.y;
  const levelOf = (bone: Object3D): number => (positionOf(bone).y - box.min.y) / height;
  const pairs = [...bones].flatMap((bone) => mirroredPairs(bone, bones, height));
  const longest = (candidates: Pair[]): Pair | undefined => bestOf(candidates, (pair) => lengthOf(pair.Left));

  const legs = longest(pairs.filter(({ Left }) => levelOf(Left.at(-1)!) < 0.15));
  if (!legs) return undefined;
  const arms = longest(pairs.filter(({ Left }) => levelOf(Left[0]) > levelOf(legs.Left[0]) + 0.15));
  if (!arms || lengthOf(arms.Left) < height * 0.15) return undefined;
  return {
    arms: { Left: armOf(arms.Left), Right: armOf(arms.Right) },
    legs: { Left: legOf(legs.Left), Right: legOf(legs.Right) },
  };
}

/** More children than any torso bone has; it bounds the search on a file of thousands of siblings. */
const MAX_BRANCHES = 16;

function mirroredPairs(parent: Object3D, bones: Set<Object3D>, height: number): Pair[] {
  const branches = parent.children.filter((child) => bones.has(child)).slice(0, MAX_BRANCHES);
  if (branches.length < 2) return [];
  const chains = branches.map((branch) => chainFrom(branch, bones)).filter((chain) => chain.length >= 3);
  return chains.flatMap((Left) =>
    chains.flatMap((Right) => {
      const apart = positionOf(Left[1]).sub(positionOf(Right[1]));
      const isAlike = Left.length === Right.length && Math.abs(lengthOf(Left) / lengthOf(Right) - 1) < 0.1;
      const isBeside = Math.abs(apart.y) < height * 0.05 && apart.dot(new Vector3(1, 0, -1)) > height * 0.03;
      return isAlike && isBeside ? [{ Left, Right }] : [];
    }),
  );
}

/** Follows the longest branch, and stops where it fans out into fingers. */
function chainFrom(bone: Object3D, bones: Set<Object3D>): Chain {
  const children = bone.children.filter((child) => bones.has(child));
  const branches = children.length > 2 ? [] : children.map((child) => chainFrom(child, bones));
  return [bone, ...(bestOf(branches, (chain) => chain.length) ?? [])];
}

function lengthOf(chain: Chain): number {
  return chain
    .slice(1)
    .reduce((sum, bone, index) => sum + positionOf(bone).distanceTo(positionOf(chain[index])), 0);
}

function armOf(chain: Chain): Limb {
  const hasShoulder = chain.length > 3 && lengthOf(chain.slice(0, 2)) < lengthOf(chain.slice(1, 3)) * 0.85;
  const [upper, lower, end] = chain.slice(hasShoulder ? 1 : 0);
  return { upper, lower, end, shoulder: hasShoulder ? chain[0] : undefined };
}

function legOf(chain: Chain): Limb {
  // A pelvis bone reaches sideways to where the leg begins.
  const hasPelvis = chain.length > 3 && positionOf(chain[1]).sub(positionOf(chain[0])).normalize().y > -0.7;
  const [upper, lower, end, toes] = chain.slice(hasPelvis ? 1 : 0);
  return { upper, lower, end, toes };
}
