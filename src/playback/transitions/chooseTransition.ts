import type { Transition } from '../../controller/tables.js';
import type { Layer } from '../layers/Layer.js';
import type { Parameters } from '../parameters/Parameters.js';
import { isGateOpen } from '../timing/exitTimes.js';

/** The first transition out of the layer's current state that can be taken now. */
export function chooseTransition(layer: Layer, parameters: Parameters): Transition | null {
  for (const transition of layer.current.plan.transitions) {
    if (
      !isHeldByFade(layer, transition) &&
      conditionsHold(transition, parameters) &&
      isGateOpen(layer.current.clock, transition) &&
      isWindowOpen(layer, transition)
    ) {
      return transition;
    }
  }
  return null;
}

/** An uninterruptible fade lets only `'*'` transitions in. A junction is part of that fade, and so no interruption. */
export function isHeldByFade(layer: Layer, { from }: Transition): boolean {
  return from !== null && layer.runningFade?.interruptible === false && !layer.atJunction;
}

export function isWindowOpen(layer: Layer, { during }: Transition): boolean {
  return during === null || layer.hasOpenWindow(during);
}

function conditionsHold({ conditions }: Transition, parameters: Parameters): boolean {
  for (const condition of conditions) if (!parameters.holds(condition)) return false;
  return true;
}
