import { Vector3, type BufferGeometry } from 'three';
import type { Point } from '../Skeleton.js';

/** Radians that a held weapon leans from square with the fist towards the line of the arm. */
const LEAN = 0.6;

/** Puts a weapon in the right fist. Model it about its grip, along +z, with its edge towards -x. */
export function inGrip(shape: BufferGeometry, grip: Point): BufferGeometry {
  return shape.rotateY(-LEAN).translate(...grip);
}

/** Where the tip of a weapon of this length comes to. */
export function tipOf(grip: Point, length: number): Point {
  return new Vector3(-Math.sin(LEAN), 0, Math.cos(LEAN))
    .multiplyScalar(length)
    .add(new Vector3(...grip))
    .toArray();
}
