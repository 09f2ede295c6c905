import type {
  ControllerDefinition,
  LayerDefinition,
  StateDefinition,
  TransitionDefinition,
} from '../../../index.js';
import { withValue } from '../../analysis/address.js';
import { isWithin } from '../../analysis/outlineLayers.js';
import { walkStates } from '../../analysis/walkStates.js';
import {
  checkPathKey,
  joinName,
  keyOf,
  keysIn,
  parentOf,
  renameKey,
  stateAddress,
  stateAt,
  uniqueName,
} from './names.js';

/** A new draft, and the names of the states or groups that the edit made or moved. */
export interface StateEdit {
  readonly draft: ControllerDefinition;
  readonly names: readonly string[];
}

/** Gives a name's replacement, or null if its state is gone. */
export type NameMapper = (name: string) => string | null;

export function addState(
  draft: ControllerDefinition,
  layer: number,
  wanted: string,
  state: StateDefinition,
): StateEdit {
  const group = parentOf(wanted);
  const name = joinName(group, uniqueName(keyOf(wanted), keysIn(draft, layer, group)));
  return { draft: withValue(draft, stateAddress(layer, name), state), names: [name] };
}

export function renameState(
  draft: ControllerDefinition,
  layer: number,
  name: string,
  key: string,
): StateEdit {
  if (key === keyOf(name)) return { draft, names: [name] };
  const group = parentOf(name);
  checkPathKey('state', key, keysIn(draft, layer, group));
  const states = renameKey(stateAt(draft, layer, group)!.states!, keyOf(name), key);
  const renamed = withValue(draft, [...stateAddress(layer, group), 'states'], states);
  const next = joinName(group, key);
  return { draft: updateReferences(draft, renamed, layer, moving(name, next)), names: [next] };
}

/** Moves states or groups into a group, or with `''` to the top of their layer. */
export function moveStates(
  draft: ControllerDefinition,
  layer: number,
  names: readonly string[],
  group: string,
): StateEdit {
  let result = draft;
  const moved = names.map((name) => {
    if (isWithin(group, name)) throw new Error('A group cannot be moved into itself.');
    if (parentOf(name) === group) return name;
    const without = withValue(result, stateAddress(layer, name), undefined);
    const added = addState(without, layer, joinName(group, keyOf(name)), stateAt(result, layer, name)!);
    result = updateReferences(result, added.draft, layer, moving(name, added.names[0]));
    return added.names[0];
  });
  return { draft: result, names: moved };
}

/** Also removes the transitions that would be left with no source or no destination. */
export function removeStates(
  draft: ControllerDefinition,
  layer: number,
  names: readonly string[],
): ControllerDefinition {
  const removed = names.reduce((each, name) => withValue(each, stateAddress(layer, name), undefined), draft);
  return updateReferences(draft, removed, layer, (name) =>
    names.some((gone) => isWithin(name, gone)) ? null : name,
  );
}

/** Puts siblings into a new group, which takes the place of the first. */
export function groupStates(draft: ControllerDefinition, layer: number, names: readonly string[]): StateEdit {
  const { position } = stateAt(draft, layer, names[0])!;
  const added = addState(draft, layer, joinName(parentOf(names[0]), 'Group'), { states: {}, position });
  return { draft: moveStates(added.draft, layer, names, added.names[0]).draft, names: added.names };
}

/** The transition with its state names replaced, or null if it no longer has a source or a destination. */
export function mapTransition(
  transition: TransitionDefinition,
  map: NameMapper,
): TransitionDefinition | null {
  const mapAll = (names: readonly string[]): string[] => names.flatMap((name) => map(name) ?? []);
  const { from, except } = transition;
  const sources = from === '*' ? from : typeof from === 'string' ? map(from) : mapAll(from);
  const to = map(transition.to);
  if (!sources?.length || to === null) return null;
  const excepted = mapAll(except ?? []);
  return withValue(
    { ...transition, from: sources, to },
    ['except'],
    excepted.length > 0 ? excepted : undefined,
  );
}

export function moving(from: string, to: string): (name: string) => string {
  return (name) => (isWithin(name, from) ? to + name.slice(from.length) : name);
}

/** Makes the transitions and first states of `after` follow the states that moved or went since `before`. */
function updateReferences(
  before: ControllerDefinition,
  after: ControllerDefinition,
  layer: number,
  map: NameMapper,
): ControllerDefinition {
  const old: LayerDefinition = before.layers[layer];
  const transitions = old.transitions?.flatMap((transition) => mapTransition(transition, map) ?? []);
  let result = withValue(
    after,
    ['layers', layer, 'transitions'],
    transitions?.length ? transitions : undefined,
  );
  for (const { name, state } of [{ name: '', state: old }, ...walkStates(old)]) {
    const holder = name && map(name);
    const first = state.initial ?? Object.keys(state.states ?? {}).at(0);
    if (holder === null || first === undefined) continue;
    const initial = relativeTo(holder, map(joinName(name, first)));
    const isImplied = state.initial === undefined && initial === keysIn(result, layer, holder)[0];
    result = withValue(result, [...stateAddress(layer, holder), 'initial'], isImplied ? undefined : initial);
  }
  return result;
}

function relativeTo(group: string, name: string | null): string | undefined {
  if (name === null || group === '') return name ?? undefined;
  return name.startsWith(`${group}.`) ? name.slice(group.length + 1) : undefined;
}
