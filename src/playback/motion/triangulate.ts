import type { Blend } from '../../controller/tables.js';

/** A blend's points, joined up. */
export interface BlendMesh extends Pick<Blend, 'x' | 'y'> {
  /** Pairs of children. */
  readonly edges: readonly number[];
  /** Triples of children. */
  readonly triangles: readonly number[];
}

/** Areas below this share of a triangle's longest side, squared, count as a straight line. */
const FLAT = 1e-9;

/**
 * Joins distinct points by taking the shortest edges that cross no other. Unlike Delaunay's method, this
 * needs no special case for points on one line or one circle, which is how blends are usually laid out.
 */
export function triangulate({ x, y }: Blend): BlendMesh {
  const points = x.map((_, i) => i);
  const span = (a: number, b: number): number => (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2;
  /** Which side of the line from a to b the point p lies on: -1, 0 or 1. */
  const side = (a: number, b: number, p: number): number => {
    const area = (x[b] - x[a]) * (y[p] - y[a]) - (y[b] - y[a]) * (x[p] - x[a]);
    return Math.abs(area) <= FLAT * Math.max(span(a, b), span(a, p), span(b, p)) ? 0 : Math.sign(area);
  };
  const between = (a: number, b: number, p: number): boolean =>
    (x[a] - x[p]) * (x[b] - x[p]) + (y[a] - y[p]) * (y[b] - y[p]) < 0 && side(a, b, p) === 0;
  const crosses = (a: number, b: number, c: number, d: number): boolean =>
    side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

  const pairs = points.flatMap((a) => points.slice(a + 1).map((b) => [a, b]));
  const edges: number[][] = [];
  for (const [a, b] of pairs.sort(([a, b], [c, d]) => span(a, b) - span(c, d))) {
    if (points.some((p) => between(a, b, p)) || edges.some(([c, d]) => crosses(a, b, c, d))) continue;
    edges.push([a, b]);
  }

  const joined = (a: number, b: number): boolean => edges.some(([c, d]) => a === c && b === d);
  const isFace = (a: number, b: number, c: number): boolean =>
    side(a, b, c) !== 0 && !points.some((p) => Math.abs(side(a, b, p) + side(b, c, p) + side(c, a, p)) === 3);
  const triangles = edges.flatMap(([a, b]) =>
    points.flatMap((c) => (joined(b, c) && joined(a, c) && isFace(a, b, c) ? [a, b, c] : [])),
  );
  return { x, y, edges: edges.flat(), triangles };
}
