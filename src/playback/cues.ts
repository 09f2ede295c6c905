import type { Mark, State, Window } from '../controller/tables.js';
import type { AnimatorEvent } from './messages.js';

/** A controller's event, or an added `StateEvent`, which has a callback until it is removed. */
export interface CueEvent extends Mark {
  /** For a clip's event, the child that must be the heaviest. */
  readonly child?: number;
  callback?: ((event: AnimatorEvent) => void) | null;
}

export interface AddedEvent extends CueEvent {
  readonly path: string;
}

/** A point in a cycle where events fire, or a window opens or closes. */
export interface Cue {
  /** The place in the clip. */
  readonly at: number;
  /** The same, counted in the direction of play. */
  readonly along: number;
  readonly events: readonly CueEvent[];
}

/** A state's cues, in the order that each direction of play reaches them. */
export interface Cues {
  readonly forwards: readonly Cue[];
  readonly backwards: readonly Cue[];
}

export function buildCues(state: State, added: readonly CueEvent[] = []): Cues {
  const eventsAt = new Map<number, CueEvent[]>();
  for (const { from, to } of state.windows) eventsAt.set(from, []).set(to, []);
  const ofClips = state.clipEvents.flatMap((marks, child) => marks.map((mark) => ({ ...mark, child })));
  for (const event of [...state.events, ...ofClips, ...added]) {
    if (!eventsAt.has(event.at)) eventsAt.set(event.at, []);
    eventsAt.get(event.at)!.push(event);
  }
  const forwards = [...eventsAt]
    .map(([at, events]) => ({ at, along: at, events }))
    .sort((a, b) => a.at - b.at);
  return { forwards, backwards: forwards.map((cue) => ({ ...cue, along: 1 - cue.at })).reverse() };
}

/** A window holds the edge where play enters it, and not the one where play leaves. */
export function contains({ from, to }: Window, along: number, backwards: boolean): boolean {
  return backwards ? 1 - to <= along && along < 1 - from : from <= along && along < to;
}
