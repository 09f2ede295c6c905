import { Field } from '../common/validation/Field.js';
import { quote, unknownName } from '../common/validation/messages.js';
import { ANNOTATION_KEYS, compileClipAnnotations } from './compileAnnotations.js';
import { compileLayer } from './compileLayer.js';
import { compileParameters } from './compileParameters.js';
import type { Scope } from './Scope.js';
import type { LayerTable, Tables } from './tables.js';

export const CONTROLLER_VERSION = 1;

/** Checks a definition from any source and compiles it. An error gives the path to the fault. */
export function compileController(definition: unknown): Tables {
  const root = new Field(definition, 'Controller');
  if (root.get('version').given) root.get('version').version(CONTROLLER_VERSION);
  root.only(['$schema', 'version', 'parameters', 'layers', ...ANNOTATION_KEYS]);
  root.get('$schema').string('');
  const parameters = compileParameters(root.get('parameters'));
  const clipAnnotations = compileClipAnnotations(root);
  const annotations = [...clipAnnotations.values()];
  const clipWindowNames = new Set(namesOf(annotations.flatMap(({ windows }) => windows)));
  const scope: Scope = { parameters, clipWindowNames, clipUses: new Map() };

  const layerFields = root.get('layers').items();
  if (layerFields.length === 0) root.get('layers').fail('Give at least one layer.');
  const compiled = layerFields.map((field, index) => compileLayer(field, index, scope));
  const layers = compiled.map(({ table }) => table);
  checkMutingTags(layerFields, layers);

  const states = layers.flatMap((layer) => [...layer.states.values()]);
  const windowNames = [...namesOf(states.flatMap(({ windows }) => windows)), ...clipWindowNames];
  const eventNames = namesOf([...states, ...annotations].flatMap(({ events }) => events));
  return {
    parameters,
    parameterList: [...parameters.values()],
    triggers: new Map([...parameters].filter(([, { type }]) => type === 'trigger')),
    expiringTriggers: [...parameters.values()].filter(({ expiresAfter }) => expiresAfter < Infinity),
    layers,
    layerIndices: indexLayers(layerFields, layers),
    nodes: new Map(compiled.flatMap(({ nodes }) => nodes.map((node) => [node.path, node]))),
    clipUses: [...scope.clipUses.values()],
    clipAnnotations,
    eventNames: new Set([...eventNames, ...windowNames]),
    windowNames: new Set(windowNames),
    curveNames: new Set(annotations.flatMap(({ curves }) => [...curves.keys()])),
  };
}

function namesOf(items: readonly { readonly name: string }[]): string[] {
  return items.map(({ name }) => name);
}

function indexLayers(fields: readonly Field[], layers: readonly LayerTable[]): Map<string, number> {
  const indices = new Map<string, number>();
  for (const { name, index } of layers) {
    if (indices.has(name)) fields[index].get('name').fail(`Another layer is named ${quote(name)}.`);
    indices.set(name, index);
  }
  return indices;
}

/** A tag that no other layer has could never mute one, so it is surely misspelt. */
function checkMutingTags(fields: readonly Field[], layers: readonly LayerTable[]): void {
  const layersByTag = new Map<string, Set<number>>();
  for (const { tags, layer } of layers.flatMap(({ states }) => [...states.values()])) {
    for (const tag of tags) layersByTag.set(tag, (layersByTag.get(tag) ?? new Set<number>()).add(layer));
  }
  fields.forEach((field, index) => {
    const isElsewhere = (tag: string): boolean =>
      [...(layersByTag.get(tag) ?? [])].some((at) => at !== index);
    for (const tag of field.get('mutedBy').optionalItems()) {
      if (isElsewhere(tag.string())) continue;
      const known = [...layersByTag.keys()].filter(isElsewhere);
      tag.fail(`${unknownName('tag', tag.value, known)} Give one of a state in another layer.`);
    }
  });
}
