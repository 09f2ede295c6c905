import type { LayerTable, State, Window } from '../controller/tables.js';
import { limitToGate } from './gates.js';
import { mergeLightest, MOST_PLAYHEADS } from './mergeLightest.js';
import type { Parameters } from './Parameters.js';
import type { Playhead } from './Playhead.js';
import { NANOSECOND, type Span } from './Span.js';

export const DEFAULT_FADE_SECONDS = 0.2;

export interface Fade {
  readonly from: State;
  /** The length of the source's cycle, for durations in cycles. */
  readonly cycleSeconds: number;
  readonly duration: number;
  readonly interruptible: boolean;
  /** The transition's place in the definition; null for `crossFade`. */
  readonly index: number | null;
  elapsed: number;
}

/** How a transition, `crossFade` or `play` asks to fade. */
export interface FadeRequest {
  readonly duration: number | null;
  readonly durationInCycles: boolean;
  readonly interruptible: boolean;
  readonly index: number | null;
}

/** One layer's playheads, and the fade that shares the layer between them. */
export class Layer {
  /** Oldest first. */
  playheads: Playhead[];
  fade: Fade | null = null;
  /** The current state's open windows, in the order they opened. */
  openWindows: Window[] = [];
  /** Whether the current state's `enter` has run. */
  started = false;
  /** Whether the current state is an empty one, entered at this instant, and so may be a junction. */
  passing: boolean;
  /** Used unless a parameter drives the weight. */
  ownWeight: number;
  /** From 0 to 1, as of the last `weigh`. */
  weight = 1;
  outside: number;

  constructor(
    readonly table: LayerTable,
    public current: Playhead,
  ) {
    this.playheads = [current];
    this.passing = current.state.clips.length === 0;
    this.ownWeight = table.weight.fixed;
    this.outside = table.mask?.outside.fixed ?? 0;
  }

  /** Whether a fade is running; one of no length is not. */
  get fading(): boolean {
    return !!this.fade && this.fade.elapsed + NANOSECOND < this.fade.duration;
  }

  get progress(): number {
    return this.fading ? this.fade!.elapsed / this.fade!.duration : 1;
  }

  /** Brings every weight that depends on a parameter up to date. */
  weigh(parameters: Parameters): void {
    const { weight, mask } = this.table;
    const { numbers } = parameters;
    // Spelt out, since V8 may box the result of a call or of a conditional expression here.
    if (weight.parameter < 0) this.weight = this.ownWeight;
    else this.weight = Math.min(Math.max(numbers[weight.parameter], 0), 1);
    if (mask && mask.outside.parameter >= 0)
      this.outside = Math.min(Math.max(numbers[mask.outside.parameter], 0), 1);
    for (const playhead of this.playheads) playhead.weigh(parameters);
  }

  /** Shortens the span to end at this layer's next cue, gate or end of fade. */
  limit(span: Span): void {
    for (const playhead of this.playheads) playhead.limit(span);
    limitToGate(this.current, span);
    if (this.fade) span.seconds = Math.min(span.seconds, Math.max(this.fade.duration - this.fade.elapsed, 0));
  }

  advance(span: Span): void {
    for (const playhead of this.playheads) playhead.advance(span);
    if (!this.fade) return;
    this.fade.elapsed += span.seconds;
    this.shareOut();
  }

  /** Makes `next` current. All that the layer shows keeps playing, and its share falls linearly to 0. */
  fadeTo(next: Playhead, request: FadeRequest): void {
    const { current, fade } = this;
    // Through a junction, the fade that led into it is the one that goes on.
    const through = this.passing ? fade : null;
    if (through) current.startWeight = 0;
    else for (const playhead of this.playheads) playhead.startWeight = playhead.weight;
    const cycleSeconds = through?.cycleSeconds ?? (current.rate > 0 ? 1 / current.rate : current.length);
    const stated =
      request.duration === null ? null : request.duration * (request.durationInCycles ? cycleSeconds : 1);
    const nothingShown = this.passing && !through && current.plan.junction;
    this.fade = {
      from: through?.from ?? current.state,
      cycleSeconds,
      duration: nothingShown ? 0 : (stated ?? through?.duration ?? DEFAULT_FADE_SECONDS),
      interruptible: request.interruptible && (!current.plan.junction || (through?.interruptible ?? true)),
      index: request.index,
      elapsed: 0,
    };
    mergeLightest(this.playheads);
    this.playheads.push(next);
    this.current = next;
    this.passing = next.state.clips.length === 0;
    this.shareOut();
  }

  /** Ends a fade that is over, and drops the playheads that neither show nor have anything left to fire. */
  tidy(): void {
    if (!this.fading) this.fade = null;
    const { playheads } = this;
    // Finishing playheads that are paused never end, so past a bound the oldest go.
    let surplus = playheads.length - 2 * MOST_PLAYHEADS;
    let kept = 0;
    for (const playhead of playheads) {
      const needed = playhead === this.current || playhead.weight > 0;
      if (needed || (playhead.nextCue && surplus-- <= 0)) playheads[kept++] = playhead;
    }
    while (playheads.length > kept) playheads.pop();
  }

  shareOut(): void {
    const { progress } = this;
    for (const playhead of this.playheads) {
      playhead.weight = playhead.startWeight * (1 - progress);
    }
    this.current.weight = progress;
  }
}
