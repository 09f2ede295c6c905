import type { BlendMesh } from './triangulate.js';

/** The parameters' x and y. */
const point = new Float64Array(2);

/** Writes each child's weight: by the triangle around the parameters' point, or else by the nearest edge. */
export function weighBlend(blend: BlendMesh, parameters: readonly number[], weights: number[]): void {
  point[0] = parameters[blend.xParameter];
  point[1] = blend.yParameter < 0 ? 0 : parameters[blend.yParameter];
  // Not `fill`, after which recent V8 boxes each weight.
  for (let i = 0; i < weights.length; i++) weights[i] = 0;
  if (!weighTriangle(blend, weights)) weighNearestEdge(blend, weights);
}

function weighTriangle({ x, y, triangles }: BlendMesh, weights: number[]): boolean {
  for (let i = 0; i < triangles.length; i += 3) {
    const a = triangles[i];
    const b = triangles[i + 1];
    const c = triangles[i + 2];
    // Each corner weighs as much as the triangle that the point makes with the other two.
    const areaA = (x[b] - point[0]) * (y[c] - point[1]) - (x[c] - point[0]) * (y[b] - point[1]);
    const areaB = (x[c] - point[0]) * (y[a] - point[1]) - (x[a] - point[0]) * (y[c] - point[1]);
    const areaC = (x[a] - point[0]) * (y[b] - point[1]) - (x[b] - point[0]) * (y[a] - point[1]);
    const area = areaA + areaB + areaC;
    if (!(areaA / area >= 0 && areaB / area >= 0 && areaC / area >= 0)) continue;
    weights[a] = Math.abs(areaA / area);
    weights[b] = Math.abs(areaB / area);
    weights[c] = Math.abs(areaC / area);
    return true;
  }
  return false;
}

function weighNearestEdge({ x, y, edges }: BlendMesh, weights: number[]): void {
  let start = 0;
  let end = 0;
  let share = 0;
  for (let i = 0; i < edges.length; i += 2) {
    const a = edges[i];
    const b = edges[i + 1];
    const dx = x[b] - x[a];
    const dy = y[b] - y[a];
    const projected = ((point[0] - x[a]) * dx + (point[1] - y[a]) * dy) / (dx * dx + dy * dy);
    const t = Math.min(Math.max(projected, 0), 1);
    const hereX = x[a] * (1 - t) + x[b] * t;
    const hereY = y[a] * (1 - t) + y[b] * t;
    const bestX = x[start] * (1 - share) + x[end] * share;
    const bestY = y[start] * (1 - share) + y[end] * share;
    // The difference of the two squared distances, factored so that it stays exact for a far point.
    const gain =
      (hereX - bestX) * (2 * point[0] - hereX - bestX) + (hereY - bestY) * (2 * point[1] - hereY - bestY);
    if (!(gain > 0)) continue;
    start = a;
    end = b;
    share = t;
  }
  weights[end] = share;
  weights[start] = 1 - share;
}
