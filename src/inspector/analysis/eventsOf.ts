import type { ControllerDefinition, Inspection, StateDefinition } from '../../index.js';
import { valueAt } from './address.js';
import { clipsOf } from './motionTree.js';

export type NamedStateEvent = Pick<Inspection['stateEvents'][number], 'path' | 'name' | 'at'>;

export interface ListedEvent {
  readonly name: string;
  readonly at: number;
  /** Its place in the state's `events`, or the place that it would take there. */
  readonly index: number;
  /** False for a `StateEvent` that the controller does not mention. Writing an event of its name moves it. */
  readonly isWritten: boolean;
}

/**
 * A state's own events, and the named `StateEvent`s among `inCode` that an event of the state could move. Those
 * come last whether or not they are written yet, so that the first move of one does not reorder the list.
 */
export function eventsOf(
  state: Pick<StateDefinition, 'events' | 'clip' | 'blend'>,
  inCode: readonly NamedStateEvent[],
  { clipEvents }: ControllerDefinition,
): ListedEvent[] {
  const written = (state.events ?? []).map(({ name, at }, index) => ({ name, at, index, isWritten: true }));
  const ofClips = clipsOf(state).flatMap(
    (clip) => (valueAt(clipEvents, [clip]) ?? []) as readonly { name: string }[],
  );
  // Two StateEvents of one name would both jump to the written place, and a clip's event already gives a place.
  const movable = inCode.filter(
    ({ name }) => [...inCode, ...ofClips].filter((other) => other.name === name).length === 1,
  );
  const last = movable.map(
    ({ name, at }) =>
      written.find((event) => event.name === name) ?? { name, at, index: written.length, isWritten: false },
  );
  return [...written.filter((event) => !last.includes(event)), ...last];
}
