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
  for (const transition of transitions) {
    if (locked && transition.from) return null;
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
  for (const window of openWindows) if (window.name === name) return true;
  return false;
}

function conditionsHold({ conditions }: Transition, parameters: Parameters): boolean {
  for (const condition of conditions) if (!parameters.holds(condition)) return false;
  return true;
}
