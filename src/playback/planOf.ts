import { leaves } from '../controller/compileTransitions.js';
import type { LayerTable, State, Transition } from '../controller/tables.js';
import { buildCues, type Cues } from './cues.js';
import { triangulate, type BlendMesh } from './triangulate.js';

/** What can happen in a state. */
export interface Plan {
  /** The ways out, in order of priority. */
  readonly transitions: readonly Transition[];
  /** Those of them that have an exit time. */
  readonly gates: readonly Transition[];
  /** Whether it is empty and made to be passed through, rather than a state to rest in. */
  readonly junction: boolean;
  readonly cues: Cues;
  readonly blend: BlendMesh | null;
}

const plans = new WeakMap<State, Plan>();

/** Made when a state is first entered, and shared, so that states that stay idle cost nothing. */
export function planOf(state: State, layer: LayerTable): Plan {
  let plan = plans.get(state);
  if (!plan) {
    const transitions = layer.transitions.filter((transition) => leaves(transition, state));
    plan = {
      transitions,
      gates: transitions.filter(({ exitTime }) => exitTime !== null),
      junction: state.clips.length === 0 && alwaysLeadsOn(transitions),
      blend: state.blend && triangulate(state.blend),
      cues: buildCues(state),
    };
    plans.set(state, plan);
  }
  return plan;
}

/** One way out has no condition, or two branch on one parameter. */
function alwaysLeadsOn(transitions: readonly Transition[]): boolean {
  const branches = transitions.filter(({ from }) => from);
  const tested = branches.flatMap(({ conditions }) => [
    ...new Set(conditions.map(({ parameter }) => parameter)),
  ]);
  const values = tested.filter(({ type }) => type !== 'trigger');
  return (
    new Set(values).size < values.length || transitions.some(({ conditions }) => conditions.length === 0)
  );
}

/** An exit time with no `when`: the state ends by itself, and is not cut short. */
export function endsByItself({ exitTime, conditions }: Transition): boolean {
  return exitTime !== null && conditions.length === 0;
}
