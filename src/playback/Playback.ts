import type { State, Tables } from '../controller/tables.js';
import { buildCues, type AddedEvent, type Cues } from './cues.js';
import { Layer } from './Layer.js';
import { Parameters } from './Parameters.js';
import { planOf, type Plan } from './planOf.js';
import { Playhead } from './Playhead.js';
import type { Span } from './Span.js';

/** Everything that a snapshot holds: the time, the parameters and the layers. It calls no listener. */
export class Playback {
  time = 0;
  /** What rounding has dropped from `time`, added back with the next span. */
  timeRemainder = 0;
  timeScale = 1;
  /** Whether an input changed since transitions were last chosen. */
  inputChanged = true;
  /** Whether an instant is half done, as it is inside a callback. */
  settling = false;
  readonly parameters: Parameters;
  readonly layers: Layer[];

  constructor(
    readonly tables: Tables,
    /** Seconds, for each of `tables.clipNames`. */
    public durations: readonly number[],
    /** Kept by path, so that they outlive a change of controller. */
    public addedEvents: readonly AddedEvent[] = [],
  ) {
    this.parameters = new Parameters(tables);
    this.layers = tables.layers.map((table) => new Layer(table, this.createPlayhead(table.initial, 0)));
  }

  createPlayhead(state: State, offset: number): Playhead {
    const plan = planOf(state, this.tables.layers[state.layer]);
    const playhead = new Playhead(state, plan, this.cuesOf(state, plan), this.durations);
    playhead.start(offset, this.parameters);
    return playhead;
  }

  /** Shortens the span to end at the next instant. */
  limit(span: Span): void {
    this.parameters.limit(span);
    for (const layer of this.layers) layer.limit(span);
  }

  advance(span: Span): void {
    const seconds = span.seconds + this.timeRemainder;
    const time = this.time + seconds;
    this.timeRemainder = seconds - (time - this.time);
    this.time = time;
    this.parameters.advance(span);
    for (const layer of this.layers) layer.advance(span);
  }

  /** Call before reading weights. It changes nothing about how play goes on. */
  weigh(): void {
    for (const layer of this.layers) layer.weigh(this.parameters);
  }

  setDurations(durations: readonly number[]): void {
    this.durations = durations;
    this.inputChanged = true;
    for (const { playheads } of this.layers)
      for (const playhead of playheads) playhead.setDurations(durations);
  }

  setAddedEvents(events: readonly AddedEvent[]): void {
    this.addedEvents = events;
    for (const { playheads } of this.layers) {
      for (const playhead of playheads) playhead.setCues(this.cuesOf(playhead.state, playhead.plan));
    }
  }

  private cuesOf(state: State, plan: Plan): Cues {
    const added = this.addedEvents.filter(({ path }) => path === state.path);
    return added.length > 0 ? buildCues(state, added) : plan.cues;
  }
}
