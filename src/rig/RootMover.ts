import type { Mover } from '../playback/Body.js';
import type { Playback } from '../playback/Playback.js';
import type { Playhead } from '../playback/Playhead.js';
import type { Span } from '../playback/Span.js';
import type { AnimatorOptions, Fitting, Group } from './Fitting.js';
import { Mix } from './Mix.js';
import type { RootMotion } from './RootMotion.js';
import type { Journey } from './splitRootMotion.js';

/** While weights or the heading change, motion is summed in pieces no longer than this. */
const LONGEST_PIECE_SECONDS = 1 / 960;
const MOST_PIECES = 100_000;

const mix = new Mix();

/** Sums each clip's journey, by its weight on the root bone, into the update's root motion. */
class RootMover implements Mover {
  /** The x, z and turn of the piece being summed. */
  private readonly piece = new Float64Array(3);
  /** The point being added: how far along the cycle it is, and its weight. */
  private along = 0.5;
  private weight = 0.5;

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
    const seconds = span.seconds / pieces;
    for (let i = 0; i < pieces; i++) {
      mix.secondsAhead = (i + 0.5) * seconds;
      mix.handOut(playback, this.group);
      this.piece.fill(0);
      for (let j = 0; j < mix.count; j++) {
        const { clip, playhead, weight } = mix.shares[j];
        const journey = this.journeys[clip];
        if (!journey) continue;
        this.along = playhead!.along + playhead!.rate * seconds * (i + 1);
        this.weight = weight;
        this.addPoint(journey, playhead!);
        this.along = playhead!.along + playhead!.rate * seconds * i;
        this.weight = -weight;
        this.addPoint(journey, playhead!);
      }
      this.addPiece();
    }
  }

  /** With fixed weights and no turning, one piece is exact however long it is. */
  private isSteady(playback: Playback): boolean {
    for (let i = 0; i < playback.layers.length; i++) if (playback.layers[i].fade) return false;
    mix.handOut(playback, this.group);
    for (let i = 0; i < mix.count; i++) if (this.journeys[mix.shares[i].clip]?.turns) return false;
    return true;
  }

  /** Adds the journey as far as `along`, counting whole cycles, so that the seam of a loop is no jump. */
  private addPoint({ timeline, values, total }: Journey, { loops, backwards }: Playhead): void {
    const along = loops ? this.along : Math.min(this.along, 1);
    const place = backwards ? 1 - along : along;
    const cycles = Math.floor(place);
    timeline.seconds = (place - cycles) * timeline.times[timeline.times.length - 1];
    timeline.search();
    const { key, alpha } = timeline;
    for (let i = 0; i < 3; i++) {
      const from = values[key * 3 + i];
      const value = alpha === 0 ? from : from + (values[key * 3 + 3 + i] - from) * alpha;
      this.piece[i] += this.weight * (cycles * total[i] + value);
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
  if (!fitting.rootGroup || (typeof rootMotion === 'object' && rootMotion.stripOnly)) return null;
  return new RootMover(motion, fitting.journeys, fitting.rootGroup);
}
