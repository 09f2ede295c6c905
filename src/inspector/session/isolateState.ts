import {
  defineController,
  type Animator,
  type ControllerDefinition,
  type TransitionDefinition,
} from '../../index.js';
import { withValue } from '../analysis/address.js';
import type { Value } from '../analysis/conditions.js';
import type { StateOutline } from '../analysis/outlineLayers.js';
import type { Moment } from './Session.js';

/** A loop's 1 would be the next cycle's 0. */
export const LAST_PLACE = 1 - 1e-6;

/**
 * A logic-only animator that stands at a place in one state, with nothing to hide it or lead it away but
 * `transition`. The layers below stay in their present states. Its snapshots can pose the real animator.
 */
export function isolateState(
  { setup, inspection }: Moment,
  state: StateOutline,
  at: number,
  transition?: TransitionDefinition,
): Animator {
  const { controller } = setup;
  const values = new Map<string, Value>();
  for (const { name, type, value } of inspection.parameters) if (type !== 'trigger') values.set(name, value);
  const weights = controller.layers.map((_, i) =>
    i < state.layer ? inspection.layers[i].weight : Number(i === state.layer),
  );
  controller.layers.forEach(
    ({ weight }, i) => typeof weight === 'string' && i >= state.layer && values.set(weight, weights[i]),
  );
  if (state.definition.time !== undefined) values.set(state.definition.time, at);

  // Values go in as defaults, since a damped parameter would take time to reach one that is set.
  const layers = controller.layers.map((layer, i) => ({
    ...layer,
    transitions: transition && i === state.layer ? [transition] : [],
  }));
  let definition: ControllerDefinition = { ...controller, layers };
  for (const [name, value] of values)
    definition = withValue(definition, ['parameters', name, 'default'], value);
  const twin = setup.createTwin(defineController(definition));
  const changes = Object.entries(inspection.clipMap).filter(
    ([name, own]) => own !== undefined && own !== setup.ownNameOf(name),
  );
  twin.setClips(Object.fromEntries(changes), { duration: 0 });
  inspection.layers.forEach(({ name, path }, i) => {
    if (i < state.layer) twin.play(path);
    if (typeof layers[i].weight !== 'string') twin.setLayerWeight(name, weights[i]);
  });
  twin.play(state.path);
  // A state that plays backwards starts at 1.
  const start = twin.inspect().layers[state.layer].playheads.at(-1)!.at;
  twin.play(state.path, Math.min(Math.abs(start - at), LAST_PLACE));
  return twin;
}
