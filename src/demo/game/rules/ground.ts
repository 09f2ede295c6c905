import type { Spot } from './arena.js';

/** The height of the ground at a spot, in metres. It is never below 0. */
export type Ground = (spot: Spot) => number;

export const FLAT: Ground = () => 0;

const SAMPLE_METRES = 0.02;

/** The metres that the ground rises for each metre along x and along z. */
export function slopeAt(ground: Ground, { x, z }: Spot): Spot {
  const rise = (dx: number, dz: number) =>
    (ground({ x: x + dx, z: z + dz }) - ground({ x: x - dx, z: z - dz })) / (2 * SAMPLE_METRES);
  return { x: rise(SAMPLE_METRES, 0), z: rise(0, SAMPLE_METRES) };
}
