import type { Object3D, Vector3 } from 'three';
import { midpointOf } from './hierarchy.js';
import type { Humanoid, Limb } from './Humanoid.js';
import type { Landmark } from './landmarks.js';
import type { Poser } from './Poser.js';

/** A private clone of a model that stands on y = 0, faces +z and is 1 tall, and what is known of it. */
export interface Body {
  poser: Poser;
  /** The node whose transform brings the model to that standard. */
  fit: Object3D;
  size: Vector3;
  humanoid?: Humanoid;
  /** What it walks on: a humanoid's two, or each chain of bones that reaches the ground. */
  legs: Limb[];
  /** Each limb's wrist or ankle. */
  tips: Map<Limb, Landmark>;
  /** The points of each foot that meet the ground, the left foot first. */
  feet: Landmark[][];
  /** What may deal a blow, the likeliest first. */
  strikers: Landmark[];
  spareParts: string[];
  /** The bone that heads the upper body, or the node around the whole body if none does. */
  maskBone: string;
}

/** Midway between the hip joints. The hips bone itself may lie anywhere, even on the ground. */
export function pelvisOf({ legs }: Humanoid): Vector3 {
  return midpointOf([legs.Left.upper, legs.Right.upper]);
}

export function lowestSole({ feet }: Body): number {
  return Math.min(...feet.flat().map(({ position }) => position.y));
}
