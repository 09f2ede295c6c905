import type {
  Controller,
  Inspection,
  LayerDefinition,
  StateDefinition,
  TransitionDefinition,
} from '../../index.js';
import { listExits } from '../../tools/index.js';
import type { Address } from './address.js';
import { clipsOf } from './motionTree.js';

/** A transition, as one way out of one state. */
export interface Exit {
  /** Its place in the layer's `transitions`. */
  readonly index: number;
  readonly definition: TransitionDefinition;
  /** The path of the state that it leads to; for a group, its first. */
  readonly to: string;
}

/** A state or a group. */
export interface StateOutline {
  readonly path: string;
  /** As the layer's transitions write it: `Air.Fall`. */
  readonly name: string;
  /** The path of the group around it. */
  readonly group: string | null;
  readonly layer: number;
  readonly definition: StateDefinition;
  readonly address: Address;
  readonly clips: readonly string[];
  /** In order of priority. A group has none. */
  readonly exits: readonly Exit[];
}

export interface LayerOutline {
  readonly name: string;
  readonly definition: LayerDefinition;
  /** The path of the state that it starts in. */
  readonly initial: string;
  readonly states: readonly StateOutline[];
  /** Outermost first. */
  readonly groups: readonly StateOutline[];
}

/** Joins a controller's definition with its states' ways out, and with the states that a fresh animator starts in. */
export function outlineLayers(controller: Controller, fresh: Inspection): LayerOutline[] {
  return controller.layers.map((definition, layer) => {
    const initial = fresh.layers[layer].path;
    const states: StateOutline[] = [];
    const groups: StateOutline[] = [];

    const visit = (children: LayerDefinition['states'], group: string | null, above: Address): void => {
      for (const [key, state] of Object.entries(children)) {
        const path = `${group ?? definition.name}.${key}`;
        const address = [...above, 'states', key];
        const exits = listExits(controller, path).map((way) => ({
          ...way,
          definition: definition.transitions![way.index],
        }));
        const outline = { path, name: nameInLayer(path), group, layer, address, exits };
        (state.states ? groups : states).push({ ...outline, definition: state, clips: clipsOf(state) });
        if (state.states) visit(state.states, path, address);
      }
    };
    visit(definition.states, null, ['layers', layer]);
    return { name: definition.name, definition, initial, states, groups };
  });
}

export function nameInLayer(path: string): string {
  return path.slice(path.indexOf('.') + 1);
}

/** Whether the path is that of the state or group `outer`, or lies inside it. */
export function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(`${outer}.`);
}
