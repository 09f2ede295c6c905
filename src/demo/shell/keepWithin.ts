/** Moves a spot on the ground to within a radius of the origin, and tells whether it had to. */
export function keepWithin(spot: { x: number; z: number }, radius: number): boolean {
  const scale = radius / Math.sqrt(spot.x * spot.x + spot.z * spot.z);
  if (scale >= 1) return false;
  spot.x *= scale;
  spot.z *= scale;
  return true;
}
