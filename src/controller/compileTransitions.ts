import { compileCondition } from './compileParameters.js';
import type { Field } from '../common/validation/Field.js';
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
  'offset',
  'toSelf',
  'interruptible',
];

/** Compiles a layer's transitions, in order of priority. */
export function compileTransitions(
  list: Field,
  nodes: ReadonlyMap<string, Node>,
  states: readonly State[],
  parameters: ReadonlyMap<string, Parameter>,
): Transition[] {
  const transitions = list.optionalItems().map((field, index) => {
    const transition = compileTransition(field.only(KEYS), index, nodes, parameters);
    const during = field.get('during');
    if (during.given) {
      const names = states
        .flatMap((state) => (leaves(transition, state) ? state.windows : []))
        .map(({ name }) => name);
      if (!names.includes(during.string())) {
        during.fail(`${unknownName('window', during.value, names)} Give one of a state that this leaves.`);
      }
    }
    return transition;
  });
  return [...transitions.filter(({ from }) => !from), ...transitions.filter(({ from }) => from)];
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
    offset: field.get('offset').number(0, Infinity, 0),
    interruptible: field.get('interruptible').boolean(true),
  };
}
