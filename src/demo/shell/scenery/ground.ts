import type { ColorRepresentation } from 'three';
import { around, type MeshBuilder, type Point } from './MeshBuilder.js';

/** A flat ring round the origin, in `pieces` that are painted one by one. */
export function addRing(
  builder: MeshBuilder,
  inner: number,
  outer: number,
  pieces: number,
  paint: (piece: number) => ColorRepresentation,
): void {
  for (let piece = 0; piece < pieces; piece++) {
    const [from, to] = [piece, piece + 1].map((edge) => (edge * 2 * Math.PI) / pieces);
    builder.polygon(paint(piece), [
      polar(from, outer),
      polar(to, outer),
      polar(to, inner),
      polar(from, inner),
    ]);
  }
}

export function polar(angle: number, radius: number, y = 0): Point {
  const { x, z } = around(angle, radius);
  return [x, y, z];
}
