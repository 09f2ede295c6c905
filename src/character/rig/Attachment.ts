import { Line3, Vector3, type Object3D, type Quaternion } from 'three';
import { bestOf, contains, lineageOf, positionOf } from '../base/hierarchy.js';
import { isDrawn } from '../base/sceneNodes.js';
import { BonePoint, setWorldPosition, setWorldRotation, worldRotation } from '../base/transforms.js';
import { pelvisOf, SIDES, type Humanoid } from '../humanoid/Humanoid.js';
import type { JointTree } from '../humanoid/JointTree.js';

/** In body heights: a stray bone further than this from the body is no part of it. */
const MAX_STRAY_DISTANCE = 0.15;

/** Makes a bone follow another as if it were its child, where the file's hierarchy does not. */
export class Attachment {
  readonly #point: BonePoint;
  readonly #rotation: Quaternion;

  constructor(
    readonly bone: Object3D,
    readonly parent: Object3D,
  ) {
    this.#point = new BonePoint(parent, positionOf(bone));
    this.#rotation = worldRotation(parent).invert().multiply(worldRotation(bone));
  }

  follow(): void {
    this.move();
    setWorldRotation(this.bone, worldRotation(this.parent).multiply(this.#rotation));
  }

  move(): void {
    setWorldPosition(this.bone, this.#point.position);
  }
}

/** Each bone of a humanoid but the hips, with the bone that it hangs from in a body. Parents come first. */
export function anatomicalParents({
  hips,
  torso,
  neck,
  head,
  arms,
  legs,
}: Humanoid): Map<Object3D, Object3D> {
  const chest = torso.at(-1) ?? hips;
  const chains = [
    [hips, ...torso, neck, head],
    ...SIDES.map((side) => [chest, arms[side].shoulder, arms[side].upper, arms[side].lower, arms[side].end]),
    ...SIDES.map((side) => [hips, legs[side].upper, legs[side].lower, legs[side].end, legs[side].toes]),
  ].map((chain) => chain.filter((bone) => bone !== undefined));
  return new Map(chains.flatMap((chain) => chain.slice(1).map((bone, index) => [bone, chain[index]])));
}

/** The humanoid's own bones that hang from something else, such as feet that are kept outside the legs. */
export function attachLooseBones(humanoid: Humanoid): Map<Object3D, Attachment> {
  const parents = anatomicalParents(humanoid);
  const isMapped = (node: Object3D): boolean => node === humanoid.hips || parents.has(node);
  const loose = [...parents].filter(([bone, parent]) => lineageOf(bone.parent!).find(isMapped) !== parent);
  return new Map(loose.map(([bone, parent]) => [bone, new Attachment(bone, parent)]));
}

/**
 * The other bones that move skin and would be left behind, parents first. A copy of a bone follows the original, and
 * a bone that hangs from the root follows the nearest part of the body.
 */
export function attachStrayBones(humanoid: Humanoid, tree: JointTree, fingers: Object3D[]): Attachment[] {
  const parents = anatomicalParents(humanoid);
  const mapped = new Set([humanoid.hips, ...parents.keys(), ...fingers]);
  const copies = [...tree.copies]
    .filter(([copy, original]) => mapped.has(original) && !contains(original, copy))
    .map(([copy, original]) => new Attachment(copy, original));

  const carriers = new Set([...mapped, ...copies.map(({ bone }) => bone)]);
  // Hips that lie near the ground are only a root, which does not move with the body as its children should.
  if (positionOf(humanoid.hips).distanceTo(pelvisOf(humanoid)) > MAX_STRAY_DISTANCE)
    carriers.delete(humanoid.hips);
  const aboveBody = new Set([...mapped].flatMap(lineageOf));
  const strays = tree.joints.flatMap((joint) => {
    const showsSomething = tree.owners.has(joint) || joint.children.some(isDrawn);
    if (joint.type !== 'Bone' || !showsSomething || aboveBody.has(joint)) return [];
    if (lineageOf(joint).some((node) => carriers.has(node))) return [];
    const nearest = nearestBone(positionOf(joint), parents);
    if (nearest) carriers.add(joint);
    return nearest ? new Attachment(joint, nearest) : [];
  });
  return [...copies, ...strays].sort((a, b) => lineageOf(a.bone).length - lineageOf(b.bone).length);
}

function nearestBone(position: Vector3, parents: Map<Object3D, Object3D>): Object3D | undefined {
  const distanceTo = (bone: Object3D): number => {
    const next = [...parents].find(([, parent]) => parent === bone)?.[0];
    // A head, hand or foot has no next joint, and reaches on the way that it came.
    const end = next ? positionOf(next) : positionOf(parents.get(bone)!).lerp(positionOf(bone), 1.5);
    return new Line3(positionOf(bone), end)
      .closestPointToPoint(position, true, new Vector3())
      .distanceTo(position);
  };
  const nearest = bestOf(parents.keys(), (bone) => -distanceTo(bone));
  return nearest && distanceTo(nearest) < MAX_STRAY_DISTANCE ? nearest : undefined;
}
