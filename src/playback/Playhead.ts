import type { State } from '../controller/tables.js';
import type { Cue, Cues } from './cues.js';
import { isHeldAtSeam } from './gates.js';
import type { Parameters } from './Parameters.js';
import type { Plan } from './planOf.js';
import { NANOSECOND, type Span } from './Span.js';
import { weighBlend } from './weighBlend.js';

/** In cycles: the rounding that a paused playhead still forgives. */
const LEAST_TOLERANCE = 1e-12;
/** In seconds: a blend that is nearly all a zero-length pose would otherwise cycle without bound. */
const SHORTEST_BLEND = 1e-3;

/** The current state's is live. One that ended by itself is finishing its cycle. The rest are silent. */
export type Voice = 'live' | 'finishing' | 'silent';

/**
 * One visit to a state. Its position is whole `laps` plus a fraction `along`, so that it is as exact
 * after a month as after a second.
 */
export class Playhead {
  /** Cycles, in the direction of play. A one-shot's runs on past 1, for exit times beyond its end. */
  along = 0;
  laps = 0;
  /** Keeps a loop's count of cycles steady when `along` is mirrored by a change of direction. */
  shift = 0;
  /** How far a one-shot came before it last turned round. */
  peak = 0;
  /** Cues up to here in this cycle have fired. */
  heard = -1;
  backwards = false;
  /** Cycles a second, never negative. */
  rate = 0;
  /** A nanosecond, in cycles. */
  tolerance = LEAST_TOLERANCE;
  /** Seconds a cycle at speed 1. */
  length = 0;
  /** Its share of the layer now, and when the running fade began. */
  weight = 1;
  startWeight = 0;
  voice: Voice = 'live';
  /** True until the events at its starting time have fired. */
  fresh = true;
  loops = false;
  readonly childWeights: number[];
  /** Null if none is still to come in this cycle. */
  nextCue: Cue | null = null;
  /** Where the next cue lies, past 1 if it is in the next cycle. */
  private nextAlong = Infinity;
  private weighed = -1;

  constructor(
    readonly state: State,
    readonly plan: Plan,
    private cues: Cues,
    private durations: readonly number[],
  ) {
    this.childWeights = state.clips.map(() => 1 / state.clips.length);
    this.loops = state.loop && !this.timeless;
  }

  /** Empty and zero-length states are finished on entry. */
  get timeless(): boolean {
    return this.state.clips.every((clip) => this.durations[clip] === 0);
  }

  get finished(): boolean {
    return !this.loops && this.along + this.tolerance >= 1;
  }

  get normalizedTime(): number {
    return this.finished ? 1 : this.laps + this.along + this.shift;
  }

  /** The place in the clip, from 0 to 1. */
  get place(): number {
    const along = Math.min(this.along, 1);
    return this.backwards ? 1 - along : along;
  }

  start(offset: number, parameters: Parameters): void {
    this.steer(parameters);
    this.laps = this.loops ? Math.floor(offset) : 0;
    this.along = this.timeless ? 1 : Math.min(offset - this.laps, 1);
    this.seek(this.timeless ? -1 : this.along - 2 * this.tolerance);
  }

  /** Brings a blend's weights and length up to date with the parameters. */
  weigh(parameters: Parameters): void {
    const { clips, loop } = this.state;
    const { blend } = this.plan;
    if (this.weighed === parameters.version || (!blend && this.weighed >= 0)) return;
    this.weighed = parameters.version;
    if (blend) weighBlend(blend, parameters.numbers, this.childWeights);
    let length = 0;
    for (let i = 0; i < clips.length; i++) length += this.childWeights[i] * this.durations[clips[i]];
    // A loop that is all a zero-length pose waits; a one-shot ends.
    this.length = blend && (length > 0 || !loop) ? Math.max(length, SHORTEST_BLEND) : length;
  }

  /** Takes its speed and direction from the parameters. */
  steer(parameters: Parameters): void {
    this.weigh(parameters);
    const { parameter, fixed } = this.state.speed;
    const speed = parameter < 0 ? fixed : parameters.numbers[parameter];
    this.rate = this.length > 0 ? Math.abs(speed) / this.length : 0;
    // The cap keeps an absurd speed from making whole cycles one instant.
    this.tolerance = Math.min(Math.max(this.rate * NANOSECOND, LEAST_TOLERANCE), 1e-3);
    if (speed !== 0 && speed < 0 !== this.backwards) this.turnRound();
  }

  /** Shortens the span to end at its next cue. */
  limit(span: Span): void {
    const cycles = this.nextAlong - this.along;
    if (cycles < span.seconds * this.rate) span.seconds = cycles > 0 ? cycles / this.rate : 0;
  }

  advance(span: Span): void {
    this.along += span.seconds * this.rate;
    if (this.isAtSeam() && !isHeldAtSeam(this)) this.wrap();
  }

  /** Passes the next cue if the playhead has reached it. This alone decides what fires. */
  takeCue(): Cue | null {
    if (this.isAtSeam() && !isHeldAtSeam(this)) this.wrap();
    const cue = this.nextCue;
    if (!cue || cue.along > this.along + this.tolerance) return null;
    // Snapping keeps rounding from building up over the cycles.
    if (this.along - cue.along <= 2 * this.tolerance) this.along = cue.along;
    this.seek(cue.along);
    return cue;
  }

  /** Whether a loop has reached the end of its cycle and has no cue left in it. */
  isAtSeam(): boolean {
    return this.loops && !this.nextCue && this.along + this.tolerance >= 1;
  }

  wrap(): void {
    const whole = Math.floor(this.along + this.tolerance);
    this.laps += whole;
    this.along = this.along > whole ? this.along - whole : 0;
    if (this.voice === 'finishing') this.voice = 'silent';
    this.seek(-1);
  }

  leave(voice: Exclude<Voice, 'live'>): void {
    this.voice = voice;
    this.seek(this.heard);
    if (this.isAtSeam()) this.wrap();
  }

  /** How far cues count as fired, so that one added behind the playhead waits for the next cycle. */
  get passed(): number {
    const isDue = this.fresh || this.nextAlong <= this.along + this.tolerance;
    if (isDue && this.timeless) return this.heard;
    return Math.max(this.heard, this.along + (isDue ? -2 * this.tolerance : LEAST_TOLERANCE));
  }

  setCues(cues: Cues): void {
    this.cues = cues;
    this.seek(this.passed);
  }

  /** A new body's clips differ in length; the normalized time stays. */
  setDurations(durations: readonly number[]): void {
    this.durations = durations;
    this.weighed = -1;
    this.fitLength();
  }

  /** Brings a position that was reached under other clips or another `loop` into range. */
  fitLength(): void {
    const { timeless } = this;
    this.loops = this.state.loop && !timeless;
    if (timeless) this.along = Math.max(this.along, 1);
    if (!this.loops) this.laps = this.shift = 0;
    else if (this.along > 1 + this.tolerance) this.along = 1;
    this.seek(this.heard);
  }

  /** Finds the first cue past `heard`. */
  seek(heard: number): void {
    this.heard = heard;
    this.nextCue = null;
    this.nextAlong = Infinity;
    if (this.voice === 'silent') return;
    const cues = this.backwards ? this.cues.backwards : this.cues.forwards;
    let i = 0;
    while (i < cues.length && cues[i].along <= heard) i++;
    if (i < cues.length) {
      this.nextCue = cues[i];
      this.nextAlong = cues[i].along;
    } else if (i > 0 && this.loops && this.voice === 'live') {
      this.nextAlong = 1 + cues[0].along;
    }
  }

  /** The place stays, and a cue that it stands on does not fire again. */
  private turnRound(): void {
    if (!this.fresh && this.timeless) return;
    this.backwards = !this.backwards;
    if (this.fresh) return this.seek(this.heard);
    const before = this.along;
    this.along = before <= this.tolerance && this.loops ? 0 : 1 - Math.min(before, 1);
    if (this.loops) {
      const shift = this.shift + before - this.along;
      this.laps += Math.floor(shift);
      this.shift = shift - Math.floor(shift);
    } else {
      this.peak = Math.max(this.peak, before);
    }
    this.seek(this.along + this.tolerance);
  }
}
