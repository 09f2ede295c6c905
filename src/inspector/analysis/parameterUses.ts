import type { ControllerDefinition, StateDefinition } from '../../index.js';
import { valueAt, type Address } from './address.js';

export interface ParameterUse {
  readonly name: string;
  /** Where the name is written. */
  readonly address: Address;
}

/** Every place where a controller names a parameter. */
export function parameterUses(controller: Pick<ControllerDefinition, 'layers'>): ParameterUse[] {
  const addresses = controller.layers.flatMap((layer, i) =>
    under(
      ['layers', i],
      [
        ['weight'],
        ['mask', 'outside'],
        ...inStates(layer.states),
        ...(layer.transitions ?? []).flatMap(({ when = [] }, t) =>
          when.map((condition, c) => [
            'transitions',
            t,
            'when',
            c,
            ...(typeof condition === 'string' ? [] : [0]),
          ]),
        ),
      ],
    ),
  );
  return addresses.flatMap((address) => {
    const name = valueAt(controller, address);
    return typeof name === 'string' ? { name, address } : [];
  });
}

function inStates(states: StateDefinition['states'] = {}): Address[] {
  return Object.entries(states).flatMap(([key, state]) =>
    under(
      ['states', key],
      [['speed'], ['mirror'], ['time'], ...inBlend(state.blend), ...inStates(state.states)],
    ),
  );
}

function inBlend(blend: StateDefinition['blend']): Address[] {
  if (!blend) return [];
  const axes = Array.isArray(blend.by)
    ? [
        ['by', 0],
        ['by', 1],
      ]
    : [['by']];
  const children = blend.children.flatMap((child, i) =>
    under(['children', i], [['weight'], ['mirror'], ...inBlend(child.blend)]),
  );
  return under(['blend'], [...axes, ...children]);
}

function under(prefix: Address, addresses: readonly Address[]): Address[] {
  return addresses.map((address) => [...prefix, ...address]);
}
