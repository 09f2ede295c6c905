import { CharacterError } from '../base/CharacterError.js';
import { checkSize } from '../files/LoadBudget.js';
import { checkDepth, checkNodeCount, checkTransform } from '../parsing/checks.js';
import type { GltfJson, GltfNode } from './GltfJson.js';

const READABLE_EXTENSION =
  /^(VRM|KHR_materials_|(KHR_(draco_mesh_compression|lights_punctual|mesh_quantization|texture_basisu|texture_transform)|(KHR|EXT)_meshopt_compression|EXT_(materials_bump|mesh_gpu_instancing|texture_avif|texture_webp))$)/;

const COMPONENTS: Record<string, number> = { VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2 };

export function oldVersionError(name: string): CharacterError {
  return new CharacterError(name, 'is glTF 1. Convert it to glTF 2, for example with gltf-pipeline.');
}

/** Refuses what would hang the loader, exhaust memory or come out silently wrong. */
export function checkDocument(name: string, json: GltfJson): void {
  checkVersion(name, json);
  const unknown = json.extensionsRequired?.find((extension) => !READABLE_EXTENSION.test(extension));
  if (unknown) {
    throw new CharacterError(
      name,
      `requires the extension ${unknown}, which is not supported. Export it without.`,
    );
  }
  const nodes = json.nodes ?? [];
  checkNodeCount(name, nodes.length);
  checkHierarchy(name, json);
  nodes.forEach((node, index) => {
    const numbers = [node.matrix, node.translation, node.rotation, node.scale].flatMap((part) => part ?? []);
    checkTransform(name, describe(node, index), numbers);
  });
  checkSize(name, decodedBytes(json), ' once decoded');
}

function checkVersion(name: string, json: GltfJson): void {
  const version = json.asset?.version;
  const major = typeof version === 'string' || typeof version === 'number' ? parseInt(`${version}`) : NaN;
  // glTF 1 kept its nodes in an object, and its version was optional.
  if (major < 2 || (json.nodes && !Array.isArray(json.nodes))) throw oldVersionError(name);
  if (major > 2) throw new CharacterError(name, `is glTF ${major}, and only glTF 2 can be read.`);
  if (major !== 2) throw new CharacterError(name, 'is JSON, but not a glTF file: it has no asset.version.');
}

function checkHierarchy(name: string, { nodes = [], scenes = [], skins = [] }: GltfJson): void {
  const referred = [
    ...nodes.map((node) => node.children),
    ...scenes.map((scene) => scene.nodes),
    ...skins.map((skin) => skin.joints),
  ];
  for (const index of referred.flatMap((list) => list ?? [])) {
    if (Number.isInteger(index) && nodes[index]) continue;
    throw new CharacterError(name, `is damaged: it refers to node ${index}, which does not exist.`);
  }
  const parents = new Map<number, number>();
  nodes.forEach((node, parent) => {
    for (const child of node.children ?? []) {
      if (parents.has(child)) {
        throw new CharacterError(
          name,
          `has cyclic or shared nodes: ${describe(nodes[child], child)} has two parents.`,
        );
      }
      parents.set(child, parent);
    }
  });
  nodes.forEach((node, index) => {
    let depth = 0;
    for (let above = parents.get(index); above !== undefined; above = parents.get(above)) {
      if (above === index)
        throw new CharacterError(name, `has cyclic nodes: ${describe(node, index)} contains itself.`);
      checkDepth(name, ++depth);
    }
  });
}

function describe(node: GltfNode, index: number): string {
  return node.name ? `node "${node.name}"` : `node ${index}`;
}

/** What compressed and zero-filled data grows to, which a tiny file can make any size. */
function decodedBytes({ accessors = [], bufferViews = [] }: GltfJson): number {
  const unstored = accessors
    .filter((accessor) => accessor.bufferView === undefined)
    .map(
      ({ count, type, componentType }) =>
        count * (COMPONENTS[type] ?? 1) * (COMPONENT_BYTES[componentType] ?? 4),
    );
  const packed = bufferViews
    .flatMap((view) => Object.values(view.extensions ?? {}))
    .map((meshopt) => Number(meshopt?.count) * Number(meshopt?.byteStride));
  return [...unstored, ...packed].reduce((sum, bytes) => sum + (bytes > 0 ? bytes : 0), 0);
}
