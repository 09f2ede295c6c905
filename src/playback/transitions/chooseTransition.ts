import type { Transition } from '../../controller/tables.js';
import type { Layer } from '../layers/Layer.js';
import { planOf } from '../layers/StatePlan.js';
import type { Parameters } from '../parameters/Parameters.js';
import { isGateOpen } from '../timing/exitTimes.js';

/** The first transition out of the layer's current state that can be taken now. */
export function chooseTransition(layer: Layer, parameters: Parameters): Transition | null {
  for (const transition of listCandidates(layer)) {
    if (
      conditionsHold(transition, parameters) &&
      isGateOpen(layer.current.clock, transition) &&
      isWindowOpen(layer, transition)
    ) {
      return transition;
    }
  }
  return null;
}

/** The transitions that are tried now, in order. A running fade decides which can cut into it. */
export function listCandidates(layer: Layer): readonly Transition[] {
  const { transitions } = layer.current.plan;
  const fade = layer.runningFade;
  // A junction is part of the fade that leads through it, and so no interruption.
  if (!fade || layer.atJunction || (fade.interruptible && !fade.rules)) return transitions;

  const { rules } = fade;
  const fromAnyState = transitions.filter(({ from }) => !from);
  if (rules?.ordered && !rules.from) return fromAnyState.filter(({ index }) => index < rules.index);
  const destination = fade.interruptible ? transitions.filter(({ from }) => from) : [];
  if (!rules) return fromAnyState;

  const source = rules.sourceInterrupts ? planOf(fade.from, layer.table).transitions : [];
  // The source has closed its windows, and its exit times no longer come.
  const live = source.filter(
    (each) => each === rules || (each.from && each.exitTime === null && each.during === null),
  );
  const own = rules.sourceInterrupts === 'first' ? [...live, ...destination] : [...destination, ...live];
  const end = rules.ordered ? own.indexOf(rules) : -1;
  return [...fromAnyState, ...(end < 0 ? own : own.slice(0, end)).filter((each) => each !== rules)];
}

export function isHeldByFade(layer: Layer, transition: Transition): boolean {
  return !listCandidates(layer).includes(transition);
}

export function isWindowOpen(layer: Layer, { during }: Transition): boolean {
  return during === null || layer.hasOpenWindow(during);
}

function conditionsHold({ conditions }: Transition, parameters: Parameters): boolean {
  for (const condition of conditions) if (!parameters.holds(condition)) return false;
  return true;
}
