import type { Blend } from '../../controller/tables.js';

/** How much a radian counts for, against a difference in length as a share of the mean length. */
const ANGLE_FACTOR = 2;
/** Radians from straight behind a child, within which its weight is brought down to 0. */
const BEHIND = Math.PI / 4;

/**
 * Rune Skovbo Johansen's gradient bands. Between each two children lies a band, across which the first one's weight
 * falls from 1 to 0, and a child weighs the least that any of its bands allows. The weights are not yet normalized.
 */
export function weighByBands(blend: Blend, px: number, py: number, weights: number[]): void {
  const across = blend.method === 'directional' ? acrossPolarBand : acrossBand;
  for (let i = 0; i < weights.length; i++) {
    let weight = 1;
    for (let j = 0; j < weights.length; j++) {
      if (j !== i) weight = Math.min(weight, 1 - across(blend, i, j, px, py));
    }
    weights[i] = weight > 0 ? weight : 0;
  }
}

/** How far the point is along the way from child i to child j: 0 at the first, and 1 at the second. */
function acrossBand({ x, y }: Blend, i: number, j: number, px: number, py: number): number {
  return project(px - x[i], py - y[i], x[j] - x[i], y[j] - y[i]);
}

/** The same in length and angle, so that a walk and a run in one direction do not mix with other directions. */
function acrossPolarBand({ x, y }: Blend, i: number, j: number, px: number, py: number): number {
  const from = Math.hypot(x[i], y[i]);
  const to = Math.hypot(x[j], y[j]);
  const length = Math.hypot(px, py);
  // The origin has no direction, so its bands are rings.
  if (from === 0 || to === 0) return (length - from) / (to - from);
  const angle = angleBetween(x[i], y[i], px, py);
  let span = angleBetween(x[i], y[i], x[j], y[j]);
  // An opposite child is as far one way round as the other, so go by the side that the point is on.
  if (Math.PI - Math.abs(span) < 1e-9) span = angle < 0 ? -Math.PI : Math.PI;
  const mean = (from + to) / 2;
  const across = project(
    (length - from) / mean,
    angle * ANGLE_FACTOR,
    (to - from) / mean,
    span * ANGLE_FACTOR,
  );
  // Straight behind the child the angle changes sign, and any weight left there would jump.
  return span === 0 ? across : Math.max(across, 1 - (Math.PI - Math.abs(angle)) / BEHIND);
}

function project(x: number, y: number, ontoX: number, ontoY: number): number {
  return (x * ontoX + y * ontoY) / (ontoX * ontoX + ontoY * ontoY);
}

/** Signed, in radians. It is 0 if either vector has no length. */
function angleBetween(ax: number, ay: number, bx: number, by: number): number {
  return Math.atan2(ax * by - ay * bx, ax * bx + ay * by || 0);
}
