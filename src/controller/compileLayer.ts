import type { Field } from '../common/validation/Field.js';
import { compileAmount } from './compileParameters.js';
import { checkName, checkPosition, compileStates } from './compileStates.js';
import { compileTransitions } from './compileTransitions.js';
import type { LayerScope, Scope } from './Scope.js';
import type { LayerTable, Mask, Node } from './tables.js';

const KEYS = [
  'name',
  'initial',
  'weight',
  'mode',
  'reference',
  'mask',
  'mutedBy',
  'states',
  'transitions',
  'anyStatePosition',
];

/** Gives a layer's table, and all its states and groups. */
export function compileLayer(
  field: Field,
  index: number,
  scope: Scope,
): { table: LayerTable; nodes: Node[] } {
  const name = field.only(KEYS).get('name').string();
  checkName(field.get('name'), name);
  checkPosition(field.get('anyStatePosition'));
  const layerUse = readLayerUse(field, index);
  const parent = { path: name, layer: index, chain: [], tags: Object.freeze([]) };
  const { initial, nodes } = compileStates(field, parent, { ...scope, layerUse });
  const states = [...nodes.values()].flatMap((node) => (node === node.entry ? node.entry : []));
  const table = {
    index,
    name,
    additive: layerUse.additive,
    weight: compileAmount(field.get('weight'), scope.parameters, 1),
    mask: compileMask(field.get('mask'), scope.parameters),
    mutedBy: readStrings(field.get('mutedBy')),
    initial,
    states: new Map(states.map((state) => [state.path, state])),
    transitions: compileTransitions(field.get('transitions'), nodes, states, scope),
  };
  return { table, nodes: [...nodes.values()] };
}

function readLayerUse(layer: Field, index: number): LayerScope['layerUse'] {
  const additive = layer.get('mode').oneOf('mode', ['override', 'additive'], 'override') === 'additive';
  const reference = layer.get('reference');
  if (reference.given && !additive) reference.fail('Only an additive layer has a reference pose.');
  return {
    additive,
    reference: reference.given ? reference.string() : null,
    covers: index === 0 ? 'all' : 'tracked',
  };
}

export function compileMask(field: Field, parameters: Scope['parameters']): Mask | null {
  if (!field.given) return null;
  field.only(['include', 'exclude', 'outside', 'space']);
  const [include, exclude] = [readStrings(field.get('include')), readStrings(field.get('exclude'))];
  if (field.get('include').given && include.length === 0) {
    field.get('include').fail('Give at least one bone, or leave this out.');
  }
  const modelSpace = field.get('space').oneOf('space', ['local', 'model'], 'local') === 'model';
  return {
    include,
    exclude,
    outside: compileAmount(field.get('outside'), parameters, 0),
    modelSpace,
    key: JSON.stringify([include.toSorted(), exclude.toSorted(), modelSpace]),
  };
}

function readStrings(list: Field): string[] {
  return list.optionalItems().map((item) => item.string());
}
