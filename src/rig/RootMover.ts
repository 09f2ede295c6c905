import type { Mover } from '../playback/Body.js';
import type { Playback } from '../playback/Playback.js';
import type { Span } from '../playback/Span.js';
import type { AnimatorOptions, Fitting, Group } from './Fitting.js';
import { Mix, type Share } from './Mix.js';
import type { RootMotionOptions } from './rootBone.js';
import type { RootMotion } from './RootMotion.js';

/** While weights or the heading change, motion is summed in pieces no longer than this. */
const LONGEST_PIECE_SECONDS = 1 / 960;
const MOST_PIECES = 100_000;

const mix = new Mix();

/** Sums each clip's journey, by its weight on the root bone, into the update's root motion. */
class RootMover implements Mover {
  /** The x, z and turn of the piece being summed. */
  private readonly piece = new Float64Array(3);
  private pieceSeconds = 0.5;

  constructor(
    private readonly motion: RootMotion,
    private readonly journeys: Fitting['journeys'],
    private readonly group: Group,
  ) {}

  reset(): void {
    this.motion.reset();
  }

  follow(playback: Playback, span: Span): void {
    if (span.seconds === 0) return;
    playback.weigh();
    const pieces = this.isSteady(playback)
      ? 1
      : Math.min(Math.ceil(span.seconds / LONGEST_PIECE_SECONDS), MOST_PIECES);
    this.pieceSeconds = span.seconds / pieces;
    for (let i = 0; i < pieces; i++) {
      mix.secondsAhead = (i + 0.5) * this.pieceSeconds;
      mix.handOut(playback, this.group);
      this.piece.fill(0);
      for (let j = 0; j < mix.count; j++) {
        const share = mix.shares[j];
        this.addPoint(share, i + 1, 1);
        this.addPoint(share, i, -1);
      }
      this.addPiece();
    }
  }

  /** With fixed weights and no turning, one piece is exact however long it is. */
  private isSteady(playback: Playback): boolean {
    for (const layer of playback.layers) if (layer.fade) return false;
    mix.handOut(playback, this.group);
    for (let i = 0; i < mix.count; i++) if (this.journeys[mix.shares[i].clip]?.turns) return false;
    return true;
  }

  /** Adds or takes away the journey up to the start of a piece. Whole cycles count, so a loop's seam is no jump. */
  private addPoint({ clip, playhead, weight }: Share, piece: number, sign: number): void {
    const journey = this.journeys[clip];
    if (!journey) return;
    const { timeline, values, total } = journey;
    const { loops, backwards, rate } = playhead!;
    const ahead = playhead!.along + rate * this.pieceSeconds * piece;
    const along = loops ? ahead : Math.min(ahead, 1);
    const place = backwards ? 1 - along : along;
    const cycles = Math.floor(place);
    timeline.seconds = (place - cycles) * timeline.times[timeline.times.length - 1];
    timeline.search();
    const { key, alpha } = timeline;
    for (let i = 0; i < 3; i++) {
      const from = values[key * 3 + i];
      const value = alpha === 0 ? from : from + (values[key * 3 + 3 + i] - from) * alpha;
      this.piece[i] += sign * weight * (cycles * total[i] + value);
    }
  }

  private addPiece(): void {
    const { motion, piece } = this;
    const heading = motion.turn + piece[2] / 2;
    const sin = Math.sin(heading);
    const cos = Math.cos(heading);
    motion.travel.x += piece[0] * cos + piece[1] * sin;
    motion.travel.z += piece[1] * cos - piece[0] * sin;
    motion.turn += piece[2];
  }
}

/** Null if there is no root motion to report. */
export function moverFor(
  motion: RootMotion,
  fitting: Fitting,
  { rootMotion }: AnimatorOptions,
): Mover | null {
  if (!fitting.rootGroup || (rootMotion as RootMotionOptions).stripOnly) return null;
  return new RootMover(motion, fitting.journeys, fitting.rootGroup);
}
