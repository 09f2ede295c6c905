import { Box3, Vector3, type AnimationClip, type Object3D } from 'three';
import { FRAME } from '../base/frameNames.js';
import { jointsOf, meshesOf, nodesOf } from '../base/sceneNodes.js';
import { pelvisOf, type Body } from './Body.js';
import { createFrame } from './createFrame.js';
import { findFacing } from './findFacing.js';
import { findHumanoid } from './findHumanoid.js';
import { contains, lineageOf, positionOf } from './hierarchy.js';
import { SIDES, type Humanoid, type Limb } from './Humanoid.js';
import { Landmark, soleOf, tipOf } from './landmarks.js';
import { Poser } from './Poser.js';
import { readBoneNames } from './readBoneName.js';
import { spareWeapons } from './spareWeapons.js';
import { standUp } from './standUp.js';
import { surfacePoints, type SurfacePoint } from './surfacePoints.js';

/** A snake or a car at a hero's height would fill the scene, so it is fitted by its length instead. */
const MAX_LENGTH = 2.5;
const MAX_EXTREMITIES = 32;

/** `idleOf` gives the clip whose first frame shows how the model stands: a rest pose may float or sink. */
export function measureBody(
  loaded: Object3D,
  idleOf: (isHumanoid: boolean) => AnimationClip | undefined,
): Body {
  const { root, fit, scene } = createFrame(loaded);
  const poser = new Poser(root, scene);
  poser.pose();
  const joints = jointsOf(scene);
  const names = readBoneNames(joints);
  const humanoid = findHumanoid(joints, names) ?? standUp({ fit, poser }, joints, names, idleOf(false));
  fit.rotation.y = findFacing(humanoid, names);
  poser.pose();
  if (humanoid) correctSides(humanoid);

  const parts = nodesOf(scene).filter((node) => meshesOf(node).length > 0);
  const meshes = parts.flatMap(meshesOf);
  const measure = (clip?: AnimationClip): Box3 => {
    poser.pose(clip);
    return boundsOf(surfacePoints(meshes), humanoid);
  };
  let bounds = measure(idleOf(humanoid !== undefined));
  // A clip may start by growing out of nothing.
  if (!(bounds.min.distanceTo(bounds.max) > 1e-9)) bounds = measure();
  const size = bounds.getSize(new Vector3());
  const scale = 1 / (Math.max(size.y, size.x / MAX_LENGTH, size.z / MAX_LENGTH) || 1);
  poser.pose();
  const centre = humanoid ? pelvisOf(humanoid) : bounds.getCenter(new Vector3());
  fit.scale.setScalar(scale);
  fit.position.set(centre.x, bounds.min.y, centre.z).multiplyScalar(-scale);
  poser.pose();

  return {
    poser,
    fit,
    size: size.multiplyScalar(scale),
    humanoid,
    ...(humanoid ? limbLandmarks(humanoid, surfacePoints(meshes)) : extremityLandmarks(joints)),
    spareParts: humanoid ? spareWeapons(humanoid, parts).map((part) => part.name) : [],
    maskBone: (humanoid && upperBodyOf(humanoid)?.name) ?? FRAME.body,
  };
}

/** Facing +z, left is +x. */
function correctSides({ arms, legs }: Humanoid): void {
  for (const limbs of [arms, legs]) {
    if (positionOf(limbs.Left.upper).x < positionOf(limbs.Right.upper).x)
      [limbs.Left, limbs.Right] = [limbs.Right, limbs.Left];
  }
}

/** What a humanoid holds or stands on does not count: a spear or a pedestal would shrink it. */
function boundsOf(surface: SurfacePoint[], humanoid: Humanoid | undefined): Box3 {
  const isTrunk = ({ hips, arms, legs }: Humanoid, node: Object3D): boolean =>
    [hips, legs.Left.end, legs.Right.end].some((part) => part && contains(part, node)) &&
    !SIDES.some((side) => contains(arms[side].upper, node));
  const trunk = surface.filter(({ owner }) => humanoid && isTrunk(humanoid, owner));
  // A mesh that was never bound to its skeleton has no trunk.
  return new Box3().setFromPoints((trunk.length > 0 ? trunk : surface).map(({ position }) => position));
}

function upperBodyOf({ spine, arms }: Humanoid): Object3D | undefined {
  return spine && SIDES.every((side) => contains(spine, arms[side].upper)) ? spine : undefined;
}

type Landmarks = Pick<Body, 'legs' | 'tips' | 'feet' | 'strikers'>;

function limbLandmarks({ arms, legs }: Humanoid, surface: SurfacePoint[]): Landmarks {
  const limbs = [arms.Right, arms.Left, legs.Right, legs.Left];
  const tips = new Map(limbs.map((limb) => [limb, tipOf(limb, surface)]));
  return {
    legs: [legs.Left, legs.Right],
    tips,
    feet: SIDES.map((side) => soleOf(legs[side], tips.get(legs[side])!, surface)),
    strikers: limbs.map((limb) => (limb.end ? new Landmark(limb.end) : tips.get(limb)!)),
  };
}

/** Any other shape has the ends of its bone chains: the low ones are feet, and the foremost strikes. */
function extremityLandmarks(joints: Object3D[]): Landmarks {
  const isJoint = new Set(joints);
  const ends = joints
    .filter((joint) => !joint.children.some((child) => isJoint.has(child)))
    .filter((joint) => joint.type === 'Bone' || meshesOf(joint).length > 0)
    .slice(0, MAX_EXTREMITIES)
    .map((joint) => new Landmark(joint));
  const feet = ends.filter(({ position }) => position.y < 0.15).sort((a, b) => b.position.x - a.position.x);
  const tips = new Map<Limb, Landmark>();
  for (const foot of feet) {
    const lineage = lineageOf(foot.node);
    const fork = lineage.findIndex((node) => node.children.filter((child) => isJoint.has(child)).length > 1);
    if (fork >= 3) tips.set({ upper: lineage[fork - 1], lower: lineage[fork - 2] }, foot);
  }
  return {
    legs: [...tips.keys()],
    tips,
    feet: feet.length > 1 ? feet.map((foot) => [foot]) : [],
    strikers: ends.sort((a, b) => b.position.z - a.position.z),
  };
}
