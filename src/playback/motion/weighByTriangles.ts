import { clamp01 } from '../../common/clamp01.js';
import type { BlendMesh } from './triangulate.js';

/** Shares the weight between the corners of the triangle around the point, or else the ends of the nearest edge. */
export function weighByTriangles(mesh: BlendMesh, px: number, py: number, weights: number[]): void {
  for (let i = 0; i < weights.length; i++) weights[i] = 0;
  if (!weighTriangle(mesh, px, py, weights)) weighNearestEdge(mesh, px, py, weights);
}

function weighTriangle({ x, y, triangles }: BlendMesh, px: number, py: number, weights: number[]): boolean {
  for (let i = 0; i < triangles.length; i += 3) {
    const a = triangles[i];
    const b = triangles[i + 1];
    const c = triangles[i + 2];
    // Each corner weighs as much as the triangle that the point makes with the other two.
    const areaA = (x[b] - px) * (y[c] - py) - (x[c] - px) * (y[b] - py);
    const areaB = (x[c] - px) * (y[a] - py) - (x[a] - px) * (y[c] - py);
    const areaC = (x[a] - px) * (y[b] - py) - (x[b] - px) * (y[a] - py);
    const area = areaA + areaB + areaC;
    if (!(areaA / area >= 0 && areaB / area >= 0 && areaC / area >= 0)) continue;
    weights[a] = Math.abs(areaA / area);
    weights[b] = Math.abs(areaB / area);
    weights[c] = Math.abs(areaC / area);
    return true;
  }
  return false;
}

function weighNearestEdge({ x, y, edges }: BlendMesh, px: number, py: number, weights: number[]): void {
  let start = 0;
  let end = 0;
  let share = 0;
  for (let i = 0; i < edges.length; i += 2) {
    const a = edges[i];
    const b = edges[i + 1];
    const dx = x[b] - x[a];
    const dy = y[b] - y[a];
    const projected = ((px - x[a]) * dx + (py - y[a]) * dy) / (dx * dx + dy * dy);
    const t = clamp01(projected);
    const hereX = x[a] * (1 - t) + x[b] * t;
    const hereY = y[a] * (1 - t) + y[b] * t;
    const bestX = x[start] * (1 - share) + x[end] * share;
    const bestY = y[start] * (1 - share) + y[end] * share;
    // The difference of the two squared distances, factored so that it stays exact for a far point.
    const gain = (hereX - bestX) * (2 * px - hereX - bestX) + (hereY - bestY) * (2 * py - hereY - bestY);
    if (!(gain > 0)) continue;
    start = a;
    end = b;
    share = t;
  }
  weights[end] = share;
  weights[start] = 1 - share;
}
