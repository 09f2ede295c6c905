import type { Transition } from '../controller/tables.js';
import { isGateOpen } from './gates.js';
import type { Layer } from './Layer.js';
import type { Parameters } from './Parameters.js';

/** The first transition out of the layer's current state that can be taken now. */
export function chooseTransition(layer: Layer, parameters: Parameters): Transition | null {
  const { transitions } = layer.current.plan;
  // A junction is part of the fade that leads through it, and so no interruption.
  const locked =
    layer.fading && !layer.fade!.interruptible && !(layer.passing && layer.current.plan.junction);
  for (let i = 0; i < transitions.length; i++) {
    const transition = transitions[i];
    if (locked && transition.from !== null) return null;
    if (
      conditionsHold(transition, parameters) &&
      isGateOpen(layer.current, transition) &&
      (transition.during === null || hasOpenWindow(layer, transition.during))
    ) {
      return transition;
    }
  }
  return null;
}

export function hasOpenWindow({ openWindows }: Layer, name: string): boolean {
  for (let i = 0; i < openWindows.length; i++) if (openWindows[i].name === name) return true;
  return false;
}

function conditionsHold({ conditions }: Transition, parameters: Parameters): boolean {
  for (let i = 0; i < conditions.length; i++) if (!parameters.holds(conditions[i])) return false;
  return true;
}
