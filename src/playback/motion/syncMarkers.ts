import { PhaseMap } from './PhaseMap.js';

/** In cycles: a clock this near a marker has reached it. */
export const MARKER_TOLERANCE = 1e-7;

/** Places by name, from 0 to 1. */
export type Markers = ReadonlyMap<string, number>;

/**
 * The map that brings each of a clip's markers to the clock's marker of that name, or null if they share none.
 * `direction` is -1 for a clip that plays against its clock.
 */
export function alignMarkers(
  clock: Markers,
  clip: Markers,
  direction: number,
  loops: boolean,
): PhaseMap | null {
  const pairs = pairMarkers(clock, clip);
  if (pairs.length === 0) return null;
  // Markers that come in another order cannot all be met, so the first alone is.
  const align = loops ? alignLoop : alignOneShot;
  return align(pairs, direction) ?? align(pairs.slice(0, 1), direction);
}

/** The place among the `to` markers that matches a place among the `from` markers; with none shared, the same. */
export function matchPlace(place: number, from: Markers, to: Markers): number {
  const matched = alignMarkers(from, to, 1, true)?.toClip(place) ?? place;
  if (Math.abs(matched - Math.round(matched)) > MARKER_TOLERANCE) return fraction(matched);
  // The seam is both ends of a clip, and rounding must not choose between them.
  return place > 1 - MARKER_TOLERANCE ? 1 : 0;
}

/** Cycles from a place to the next marker in the direction of play, leaving out one that it has reached. */
export function cyclesToNextMarker(markers: Markers, place: number, backwards: boolean): number {
  let nearest = Infinity;
  for (const marker of markers.values()) {
    const ahead = backwards ? place - marker : marker - place;
    nearest = Math.min(nearest, fraction(ahead - MARKER_TOLERANCE) + MARKER_TOLERANCE);
  }
  return nearest;
}

type Pair = readonly [clockPlace: number, clipPlace: number];

/** In the clock's order. */
function pairMarkers(clock: Markers, clip: Markers): Pair[] {
  const pairs = [...clock].flatMap(([name, place]): Pair[] =>
    clip.has(name) ? [[place, clip.get(name)!]] : [],
  );
  return pairs.sort(([a], [b]) => a - b);
}

/** The last interval wraps round to the first marker. */
function alignLoop(pairs: readonly Pair[], direction: number): PhaseMap | null {
  const [firstPlace, start] = pairs[0];
  const ahead = pairs.map(([, clipPlace]) => fraction((clipPlace - start) * direction));
  if (!rises(ahead)) return null;
  const clipKnots = [...ahead, 1].map((cycles) => start + cycles * direction);
  return new PhaseMap([...pairs.map(([place]) => place), firstPlace + 1], clipKnots);
}

/** The two ends count as markers too. */
function alignOneShot(pairs: readonly Pair[], direction: number): PhaseMap | null {
  const inner = pairs.filter((pair) => pair.every((place) => place > 0 && place < 1));
  const start = direction < 0 ? 1 : 0;
  const clipKnots = [start, ...inner.map(([, clipPlace]) => clipPlace), 1 - start];
  if (!rises(clipKnots.map((knot) => knot * direction))) return null;
  return new PhaseMap([0, ...inner.map(([place]) => place), 1], clipKnots);
}

function rises(numbers: readonly number[]): boolean {
  return numbers.every((number, i) => i === 0 || number > numbers[i - 1]);
}

function fraction(cycles: number): number {
  return cycles - Math.floor(cycles);
}
