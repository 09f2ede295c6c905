import { compileAmount, compileParameters } from './compileParameters.js';
import { checkName, compileEvent, compileStates, type Scope } from './compileStates.js';
import { compileTransitions } from './compileTransitions.js';
import { Field } from '../common/validation/Field.js';
import type { LayerTable, Mark, Mask, Node, State, Tables } from './tables.js';
import { quote } from '../common/validation/messages.js';

export const CONTROLLER_VERSION = 1;

const LAYER_KEYS = ['name', 'initial', 'weight', 'mode', 'mask', 'states', 'transitions'];

/** Checks a definition from any source and compiles it. An error gives the path to the fault. */
export function compileController(definition: unknown): Tables {
  const root = new Field(definition, 'Controller');
  if (root.get('version').given) root.get('version').version(CONTROLLER_VERSION);
  root.only(['$schema', 'version', 'parameters', 'layers', 'clipEvents']).get('$schema').string('');
  const parameters = compileParameters(root.get('parameters'));
  const scope: Scope = {
    parameters,
    clipEvents: compileClipEvents(root.get('clipEvents')),
    clips: new Map(),
  };
  const nodes = new Map<string, Node>();
  const layerIndices = new Map<string, number>();
  const layers = compileLayers(root.get('layers'), scope, nodes, layerIndices);

  const states = layers.flatMap((layer) => [...layer.states.values()]);
  const windowNames = states.flatMap((state) => state.windows.map(({ name }) => name));
  const events = [...states.flatMap((state) => state.events), ...[...scope.clipEvents.values()].flat()];
  return {
    parameters,
    triggers: new Map([...parameters].filter(([, { type }]) => type === 'trigger')),
    expiringTriggers: [...parameters.values()].filter(({ expiresAfter }) => expiresAfter < Infinity),
    layers,
    layerIndices,
    nodes,
    clipNames: [...scope.clips.keys()],
    eventNames: new Set([...events.map(({ name }) => name), ...windowNames]),
    windowNames: new Set(windowNames),
  };
}

function compileClipEvents(field: Field): Map<string, Mark[]> {
  return new Map(field.optionalEntries().map(([clip, events]) => [clip, events.items().map(compileEvent)]));
}

function compileLayers(
  list: Field,
  scope: Scope,
  allNodes: Map<string, Node>,
  indices: Map<string, number>,
): LayerTable[] {
  if (list.items().length === 0) list.fail('Give at least one layer.');
  return list.items().map((field, index) => {
    const nameField = field.only(LAYER_KEYS).get('name');
    const name = nameField.string();
    checkName(nameField, name);
    if (indices.has(name)) nameField.fail(`Another layer is named ${quote(name)}.`);
    indices.set(name, index);
    const parent = { path: name, layer: index, chain: [], tags: Object.freeze([]) };
    const { initial, nodes } = compileStates(field, parent, scope);
    const states = new Map<string, State>();
    for (const node of nodes.values()) {
      allNodes.set(node.path, node);
      if (node === node.entry) states.set(node.path, node.entry);
    }
    return {
      index,
      name,
      additive: field.get('mode').oneOf('mode', ['override', 'additive'], 'override') === 'additive',
      weight: compileAmount(field.get('weight'), scope.parameters, 1),
      mask: field.get('mask').given ? compileMask(field.get('mask'), scope) : null,
      initial,
      states,
      transitions: compileTransitions(
        field.get('transitions'),
        nodes,
        [...states.values()],
        scope.parameters,
      ),
    };
  });
}

function compileMask(field: Field, scope: Scope): Mask {
  field.only(['include', 'exclude', 'outside']);
  const bones = (list: Field): string[] => list.optionalItems().map((bone) => bone.string());
  const include = bones(field.get('include'));
  if (field.get('include').given && include.length === 0) {
    field.get('include').fail('Give at least one bone, or leave this out.');
  }
  return {
    include,
    exclude: bones(field.get('exclude')),
    outside: compileAmount(field.get('outside'), scope.parameters, 0),
  };
}
