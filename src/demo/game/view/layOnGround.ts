import { Vector3, type Object3D, type Quaternion } from 'three';
import type { Spot } from '../rules/arena.js';
import { slopeAt, type Ground } from '../rules/ground.js';

const UP = new Vector3(0, 1, 0);

export function normalAt(ground: Ground, spot: Spot): Vector3 {
  const { x, z } = slopeAt(ground, spot);
  return new Vector3(-x, 1, -z).normalize();
}

/** The rotation that lays a flat thing along the slope. */
export function tiltAt(ground: Ground, spot: Spot, target: Quaternion): Quaternion {
  return target.setFromUnitVectors(UP, normalAt(ground, spot));
}

export function layOnGround(object: Object3D, ground: Ground, spot: Spot, clearance: number): void {
  object.position.set(spot.x, ground(spot) + clearance, spot.z);
  tiltAt(ground, spot, object.quaternion);
}
