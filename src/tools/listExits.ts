import { tablesOf } from '../controller/defineController.js';
import type { Controller } from '../controller/Names.js';
import { find } from '../common/validation/checks.js';
import { planOf } from '../playback/layers/StatePlan.js';

/**
 * The transitions that can leave a state, in order of priority: each one's place in its layer's `transitions`,
 * and the path of the state that it leads to. A group has none of its own.
 */
export function listExits(controller: Controller, path: string): { index: number; to: string }[] {
  const { nodes, layers } = tablesOf(controller);
  const node = find('state', path, nodes);
  if (node !== node.entry) return [];
  return planOf(node.entry, layers[node.layer]).transitions.map(({ index, to }) => ({
    index,
    to: to.entry.path,
  }));
}
