import { leaves } from '../controller/compileTransitions.js';
import type { LayerTable, State, Transition } from '../controller/tables.js';
import { buildCues, type Cues } from './cues.js';

/** What can happen in a state. */
export interface Plan {
  /** The ways out, in order of priority. */
  readonly transitions: readonly Transition[];
  /** Those of them that have an exit time. */
  readonly gates: readonly Transition[];
  /** Whether it is empty and has a way out with no condition, so that no layer ever stays in it. */
  readonly junction: boolean;
  readonly cues: Cues;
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
      junction:
        state.clips.length === 0 &&
        transitions.some(({ conditions, during }) => conditions.length === 0 && during === null),
      cues: buildCues(state),
    };
    plans.set(state, plan);
  }
  return plan;
}

/** An exit time with no `when`: the state ends by itself, and is not cut short. */
export function endsByItself({ exitTime, conditions }: Transition): boolean {
  return exitTime !== null && conditions.length === 0;
}
