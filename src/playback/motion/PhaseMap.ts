import type { Leaf } from '../../controller/tables.js';

/**
 * Where a clip stands for each place of its clock: straight lines through a few knots, repeated every cycle.
 * An offset or a reversed child needs one line, and sync markers one for each interval between them.
 */
export class PhaseMap {
  /** 1 if the clip runs with its clock, -1 if against it, and 0 if it stands still. */
  readonly direction: number;

  constructor(
    /** Rising. The last is one cycle after the first. */
    private readonly clockKnots: readonly number[],
    /** In cycles of the clip, and so not confined to 0 to 1. */
    private readonly clipKnots: readonly number[],
  ) {
    this.direction = Math.round(clipKnots.at(-1)! - clipKnots[0]);
  }

  /** The map of a child that no markers align. */
  static of({ speed, offset }: Leaf, loops: boolean): PhaseMap {
    const ahead = loops ? offset % 1 : Math.min(offset, 1);
    const start = speed < 0 ? 1 - ahead : ahead;
    return new PhaseMap([0, 1], [start, start + Math.sign(speed)]);
  }

  /** The clip's position, in cycles. */
  toClip(place: number): number {
    const { clockKnots, clipKnots } = this;
    const cycles = Math.floor(place - clockKnots[0]);
    return interpolate(clockKnots, clipKnots, place - cycles) + cycles * this.direction;
  }

  /** The place of the clock at which the clip reaches a place of its own. Null if it never does. */
  toClock(clipPlace: number, loops: boolean): number | null {
    const { clockKnots, clipKnots, direction } = this;
    const ahead = (clipPlace - clipKnots[0]) * direction;
    const cycles = ahead < 0 || ahead > 1 ? Math.floor(ahead) : 0;
    if (direction === 0 || (cycles !== 0 && !loops)) return null;
    const place = interpolate(clipKnots, clockKnots, clipPlace - cycles * direction);
    return place > 1 ? place - 1 : place;
  }

  /** Cycles of the clip for one cycle of the clock, at this place. */
  slope(place: number): number {
    const { clockKnots, clipKnots } = this;
    const i = intervalOf(clockKnots, place - Math.floor(place - clockKnots[0]));
    return (clipKnots[i + 1] - clipKnots[i]) / (clockKnots[i + 1] - clockKnots[i]);
  }
}

function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  const i = intervalOf(from, value);
  return to[i] + ((value - from[i]) * (to[i + 1] - to[i])) / (from[i + 1] - from[i]);
}

/** The knots may rise or fall. */
function intervalOf(knots: readonly number[], value: number): number {
  const direction = Math.sign(knots[1] - knots[0]);
  let i = 0;
  while (i < knots.length - 2 && (value - knots[i + 1]) * direction >= 0) i++;
  return i;
}
