import type { State } from '../controller/tables.js';
import { buildCues, type CueEvent, type Cues } from './cues.js';

/** The `StateEvent`s of one animator, kept by path so that they outlive a change of controller. */
export class AddedEvents {
  private readonly byPath = new Map<string, readonly CueEvent[]>();
  private built = new WeakMap<State, Cues>();

  add(path: string, event: CueEvent): void {
    this.replace(path, [...(this.byPath.get(path) ?? []), event]);
  }

  remove(path: string, event: CueEvent): void {
    const others = (this.byPath.get(path) ?? []).filter((other) => other !== event);
    this.replace(path, others);
  }

  /** Null if the state has only its controller's events. */
  cuesOf(state: State): Cues | null {
    const events = this.byPath.get(state.path);
    if (!events?.length) return null;
    if (!this.built.has(state)) this.built.set(state, buildCues(state, events));
    return this.built.get(state)!;
  }

  private replace(path: string, events: readonly CueEvent[]): void {
    this.byPath.set(path, events);
    this.built = new WeakMap();
  }
}
