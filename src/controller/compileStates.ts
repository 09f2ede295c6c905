import { compileBlend } from './compileBlend.js';
import { compileAmount } from './compileParameters.js';
import type { Field } from '../common/validation/Field.js';
import type { Mark, Node, Parameter, State, Window } from './tables.js';
import { quote } from '../common/validation/messages.js';

export const DEEPEST_NESTING = 16;
const MOST_TAGS = 64;

/** Those that a group cannot have. */
const STATE_KEYS = ['clip', 'blend', 'loop', 'speed', 'events', 'windows'];

/** What the states of every layer share while they compile. */
export interface Scope {
  readonly parameters: ReadonlyMap<string, Parameter>;
  readonly clipEvents: ReadonlyMap<string, readonly Mark[]>;
  /** Grows as states name clips. */
  readonly clips: Map<string, number>;
}

/** The layer or group that holds a state. */
export interface Parent {
  readonly path: string;
  readonly layer: number;
  readonly chain: readonly Node[];
  readonly tags: readonly string[];
}

export interface Contents {
  readonly initial: State;
  /** All the states and groups inside, by their paths from here. */
  readonly nodes: ReadonlyMap<string, Node>;
}

type Writable<T> = { -readonly [K in keyof T]: T[K] };

/** Compiles the `states` and `initial` of a layer or a group. */
export function compileStates(holder: Field, parent: Parent, scope: Scope): Contents {
  const states = holder.get('states');
  if (parent.chain.length >= DEEPEST_NESTING) states.fail(`States nest past ${DEEPEST_NESTING} levels.`);
  const nodes = new Map<string, Node>();
  for (const [name, field] of states.entries()) {
    checkName(field, name);
    field.only([...STATE_KEYS, 'states', 'initial', 'tags']);
    if (field.get('states').given) addGroup(nodes, field, name, parent, scope);
    else nodes.set(name, compileState(field, name, parent, scope));
  }
  const [first = states.fail('Give at least one state.')] = nodes.values();
  const initial = holder.get('initial');
  return { nodes, initial: (initial.given ? initial.among('state', nodes) : first).entry };
}

/** Dots part a path, and objects put whole-number keys first, which would change the first state. */
export function checkName(field: Field, name: string): void {
  if (!/^(\d*|\*)$|\./.test(name)) return;
  field.fail(`${quote(name)} cannot be a name: it is empty, "*" or a whole number, or has a dot.`);
}

function addGroup(nodes: Map<string, Node>, field: Field, name: string, parent: Parent, scope: Scope): void {
  for (const key of STATE_KEYS)
    if (field.get(key).given) field.get(key).fail('Only a state has this, not a group.');
  const { layer } = parent;
  const path = `${parent.path}.${name}`;
  // Its states refer to the group, so it exists before its entry is known.
  const group = { path, layer, depth: parent.chain.length } as Writable<Node>;
  const inside = { path, layer, chain: [...parent.chain, group], tags: readTags(field, parent) };
  const contents = compileStates(field, inside, scope);
  group.entry = contents.initial;
  nodes.set(name, group);
  for (const [innerPath, node] of contents.nodes) nodes.set(`${name}.${innerPath}`, node);
}

function compileState(field: Field, name: string, parent: Parent, scope: Scope): State {
  if (field.get('initial').given) field.get('initial').fail('Only a group has this, not a state.');
  const blendField = field.get('blend');
  const blend = blendField.given ? compileBlend(blendField, scope.parameters) : null;
  const clipNames = readClipNames(field);
  const chain = [...parent.chain];
  const state: Writable<State> = {
    name,
    path: `${parent.path}.${name}`,
    layer: parent.layer,
    depth: parent.chain.length,
    entry: null!,
    chain,
    tags: readTags(field, parent),
    loop: field.get('loop').boolean(true),
    speed: compileAmount(field.get('speed'), scope.parameters, 1, [-Infinity, Infinity]),
    clips: clipNames.map((clip) => clipIndex(clip, scope.clips)),
    blend,
    events: field.get('events').optionalItems().map(compileEvent),
    clipEvents: clipNames.map((clip) => scope.clipEvents.get(clip) ?? []),
    windows: field.get('windows').optionalItems().map(compileWindow),
  };
  chain.push(state);
  state.entry = state;
  return state;
}

function readClipNames(state: Field): string[] {
  const [clip, blend] = [state.get('clip'), state.get('blend')];
  if (!blend.given) return clip.given ? [clip.string()] : [];
  if (clip.given) state.fail('A state has a "clip" or a "blend", not both.');
  const children = blend.get('children').items();
  return children.map((child) => child.get('clip').string());
}

function clipIndex(name: string, clips: Map<string, number>): number {
  if (!clips.has(name)) clips.set(name, clips.size);
  return clips.get(name)!;
}

function readTags(field: Field, parent: Parent): readonly string[] {
  const own = field.get('tags').optionalItems();
  if (own.length + parent.tags.length > MOST_TAGS) field.get('tags').fail(`Give at most ${MOST_TAGS} tags.`);
  return Object.freeze([...new Set([...parent.tags, ...own.map((tag) => tag.string())])]);
}

export function compileEvent(field: Field): Mark {
  field.only(['name', 'at', 'data']);
  return {
    name: field.get('name').string(),
    at: field.get('at').number(0, 1),
    data: readData(field),
  };
}

function compileWindow(field: Field): Window {
  field.only(['name', 'from', 'to', 'data']);
  const [from, to] = [field.get('from').number(0, 1), field.get('to').number(0, 1)];
  if (to <= from) field.get('to').expected(`a number over ${from}`);
  return { name: field.get('name').string(), from, to, data: readData(field) };
}

function readData(field: Field): unknown {
  const data = field.get('data');
  if (nestsPast(data.value, DEEPEST_NESTING)) data.fail(`Data nests past ${DEEPEST_NESTING} levels.`);
  return data.value;
}

/** Looks into plain data only: an instance of a class, such as a three object, is passed on as it is. */
function nestsPast(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsPast(inner, levels - 1));
}
