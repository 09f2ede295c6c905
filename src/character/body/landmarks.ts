import { Box3, Vector3, type Object3D } from 'three';
import { contains, midpointOf, positionOf } from './hierarchy.js';
import type { Limb } from './Humanoid.js';
import type { SurfacePoint } from './surfacePoints.js';

/** A point that rides on a node. */
export class Landmark {
  readonly node: Object3D;
  readonly #offset: Vector3;

  /** `position` is where the point is now. */
  constructor(node: Object3D, position = positionOf(node)) {
    this.node = node;
    this.#offset = node.worldToLocal(position.clone());
  }

  get position(): Vector3 {
    return this.#offset.clone().applyMatrix4(this.node.matrixWorld);
  }
}

/** The wrist or ankle, also of a limb that has no bone there. */
export function tipOf({ upper, lower, end }: Limb, surface: readonly SurfacePoint[]): Landmark {
  const last = lower ?? upper;
  if (end) return new Landmark(last, positionOf(end));
  const fingers = last.children.filter((child) => child.type === 'Bone');
  if (fingers.length > 0) return new Landmark(last, midpointOf(fingers));
  const flesh = surface.filter(({ owner }) => contains(last, owner)).map(({ position }) => position);
  if (flesh.length === 0)
    return new Landmark(last, last.localToWorld(new Vector3(0, last.position.length(), 0)));
  const centre = new Box3().setFromPoints(flesh).getCenter(new Vector3());
  return new Landmark(last, centre.multiplyScalar(2).sub(positionOf(last)));
}

/** The heel and the tip of the toes, in a rest pose that faces +z and is 1 tall. */
export function soleOf(leg: Limb, tip: Landmark, surface: readonly SurfacePoint[]): Landmark[] {
  const foot = leg.end ?? tip.node;
  const flesh = surface.filter(({ owner }) => contains(foot, owner)).map(({ position }) => position);
  const ankle = tip.position;
  const ground = (flesh.length > 0 ? flesh : surface.map(({ position }) => position)).reduce(
    (low, { y }) => Math.min(low, y),
    Infinity,
  );
  const underside = flesh.filter(({ y }) => y < ground + 0.015);
  const { min, max } = new Box3().setFromPoints(underside.length > 0 ? underside : [ankle]);
  return [
    new Landmark(foot, new Vector3(ankle.x, ground, min.z)),
    new Landmark(leg.toes ?? foot, new Vector3(ankle.x, ground, max.z)),
  ];
}
