import { compileCondition } from './compileParameters.js';
import type { Field } from '../common/validation/Field.js';
import { EASES, SOURCE_INTERRUPTIONS } from './definition.js';
import type { Scope } from './Scope.js';
import type { Node, Parameter, State, Transition } from './tables.js';
import { unknownName } from '../common/validation/messages.js';

const KEYS = [
  'from',
  'except',
  'to',
  'when',
  'exitTime',
  'during',
  'duration',
  'ease',
  'offset',
  'toSelf',
  'interruptible',
  'ordered',
  'muted',
];

/** Compiles a layer's transitions, in order of priority. Muted ones are checked, and then left out. */
export function compileTransitions(
  list: Field,
  nodes: ReadonlyMap<string, Node>,
  states: readonly State[],
  { parameters, clipWindowNames }: Scope,
): Transition[] {
  const windowOwners = indexWindows(states);
  const transitions = list.optionalItems().flatMap((field, index) => {
    const transition = compileTransition(field.only(KEYS), index, nodes, parameters);
    const { during } = transition;
    if (
      during !== null &&
      !clipWindowNames.has(during) &&
      !leavesWindow(transition, windowOwners.get(during))
    ) {
      const windows = states.flatMap((state) => (leaves(transition, state) ? state.windows : []));
      const known = [...windows.map(({ name }) => name), ...clipWindowNames];
      field
        .get('during')
        .fail(`${unknownName('window', during, known)} Give one of a state that this leaves.`);
    }
    return field.get('muted').boolean(false) ? [] : transition;
  });
  return [...transitions.filter(({ from }) => !from), ...transitions.filter(({ from }) => from)];
}

/** The states that have one window, under each group that holds them and under themselves. Null lists them all. */
type WindowOwners = Map<Node | null, State[]>;

/** By window name, so that checking a `during` does not walk every state of the layer. */
function indexWindows(states: readonly State[]): Map<string, WindowOwners> {
  const index = new Map<string, WindowOwners>();
  for (const state of states) {
    for (const { name } of state.windows) {
      const owners: WindowOwners = index.get(name) ?? new Map();
      index.set(name, owners);
      for (const node of [null, ...state.chain]) {
        if (!owners.get(node)?.push(state)) owners.set(node, [state]);
      }
    }
  }
  return index;
}

function leavesWindow(transition: Transition, owners: WindowOwners | undefined): boolean {
  const sources = transition.from ? [...transition.from] : [null];
  return sources.some((source) => owners?.get(source)?.some((state) => leaves(transition, state)));
}

/** Whether the transition can be taken from this state. */
export function leaves({ from, except, to, toSelf }: Transition, { chain }: State): boolean {
  if (chain.some((node) => except.has(node)) || (!toSelf && chain.includes(to))) return false;
  return !from || chain.some((node) => from.has(node));
}

function compileTransition(
  field: Field,
  index: number,
  nodes: ReadonlyMap<string, Node>,
  parameters: ReadonlyMap<string, Parameter>,
): Transition {
  const find = (name: Field): Node => name.among('state', nodes);
  const from = field.get('from');
  const listed = Array.isArray(from.value);
  const sources = from.value === '*' ? null : (listed ? from.items() : [from]).map(find);
  if (sources?.length === 0) from.fail('Give at least one state.');
  const fromOneState = !!sources && !listed && sources[0].entry === sources[0];
  const [exitTime, during, duration] = [field.get('exitTime'), field.get('during'), field.get('duration')];
  const durationInCycles = typeof duration.value === 'object' && duration.value !== null;
  const length = durationInCycles ? duration.only(['cycles']).get('cycles') : duration;
  const conditions = field.get('when').optionalItems();
  return {
    index,
    from: sources && new Set(sources),
    except: new Set(field.get('except').optionalItems().map(find)),
    to: find(field.get('to')),
    toSelf: field.get('toSelf').boolean(false) || fromOneState,
    conditions: conditions.map((condition) => compileCondition(condition, parameters)),
    exitTime: exitTime.given ? exitTime.number(0) : null,
    during: during.given ? during.string() : null,
    duration: duration.given ? length.number(0) : null,
    durationInCycles,
    ease: field.get('ease').oneOf('ease', EASES, 'linear'),
    offset: readOffset(field.get('offset')),
    ...readInterruption(field.get('interruptible')),
    ordered: field.get('ordered').boolean(false),
  };
}

function readInterruption(field: Field): Pick<Transition, 'interruptible' | 'sourceInterrupts'> {
  if (typeof field.value !== 'string') return { interruptible: field.boolean(true), sourceInterrupts: null };
  const kind = field.oneOf('interruption', SOURCE_INTERRUPTIONS);
  return {
    interruptible: kind !== 'source',
    sourceInterrupts: kind === 'destination-first' ? 'last' : 'first',
  };
}

function readOffset(field: Field): Transition['offset'] {
  return typeof field.value === 'string'
    ? field.oneOf('offset', ['sync'] as const)
    : field.number(0, Infinity, 0);
}
