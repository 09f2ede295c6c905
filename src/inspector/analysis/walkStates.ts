import type { StateDefinition } from '../../index.js';

export interface NamedState {
  /** As the layer's transitions write it: `Air.Fall`. */
  readonly name: string;
  readonly state: StateDefinition;
}

/** Every state and group under a layer or a group, each group before its contents. */
export function walkStates({ states = {} }: Pick<StateDefinition, 'states'>, prefix = ''): NamedState[] {
  return Object.entries(states).flatMap(([key, state]) => [
    { name: prefix + key, state },
    ...walkStates(state, `${prefix}${key}.`),
  ]);
}
