import type { Field } from '../common/validation/Field.js';
import { quote } from '../common/validation/messages.js';
import { compileEvent, compileWindow } from './compileAnnotations.js';
import { compileMotion } from './compileMotion.js';
import { compileAmount, findParameter } from './compileParameters.js';
import { MAX_NESTING, MAX_TAGS } from './limits.js';
import type { LayerScope } from './Scope.js';
import type { Node, State } from './tables.js';

/** Those that a group cannot have. */
const STATE_KEYS = [
  'clip',
  'blend',
  'loop',
  'speed',
  'length',
  'mirror',
  'time',
  'rootMotion',
  'events',
  'windows',
];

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
export function compileStates(holder: Field, parent: Parent, scope: LayerScope): Contents {
  const states = holder.get('states');
  if (parent.chain.length >= MAX_NESTING) states.fail(`States nest past ${MAX_NESTING} levels.`);
  const nodes = new Map<string, Node>();
  for (const [name, field] of states.entries()) {
    checkName(field, name);
    field.only([...STATE_KEYS, 'states', 'initial', 'tags', 'position']);
    checkPosition(field.get('position'));
    if (field.get('states').given) addGroup(nodes, field, name, parent, scope);
    else nodes.set(name, compileState(field, name, parent, scope));
  }
  const [first = states.fail('Give at least one state.')] = nodes.values();
  const initial = holder.get('initial');
  return { nodes, initial: (initial.given ? initial.among('state', nodes) : first).entry };
}

/** Dots separate the parts of a path, and objects put whole-number keys first, which would change the first state. */
export function checkName(field: Field, name: string): void {
  if (!/^(\d*|\*)$|\./.test(name)) return;
  field.fail(`${quote(name)} cannot be a name: it is empty, "*" or a whole number, or has a dot.`);
}

/** Only an editor reads a position, so it is checked and no more. */
export function checkPosition(field: Field): void {
  if (field.given) for (const coordinate of field.row(2, '[x, y]')) coordinate.number();
}

function addGroup(
  nodes: Map<string, Node>,
  field: Field,
  name: string,
  parent: Parent,
  scope: LayerScope,
): void {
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

function compileState(field: Field, name: string, parent: Parent, scope: LayerScope): State {
  if (field.get('initial').given) field.get('initial').fail('Only a group has this, not a state.');
  const time = field.get('time');
  const motion = compileMotion(field, scope);
  const length = field.get('length').number(0, Infinity, 0);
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
    time: time.given ? findParameter(time, scope.parameters, ['float']) : null,
    motion,
    length,
    passable: !motion && length === 0,
    events: field.get('events').optionalItems().map(compileEvent),
    windows: field.get('windows').optionalItems().map(compileWindow),
  };
  chain.push(state);
  state.entry = state;
  return state;
}

function readTags(field: Field, parent: Parent): readonly string[] {
  const own = field.get('tags').optionalItems();
  if (own.length + parent.tags.length > MAX_TAGS) field.get('tags').fail(`Give at most ${MAX_TAGS} tags.`);
  return Object.freeze([...new Set([...parent.tags, ...own.map((tag) => tag.string())])]);
}
