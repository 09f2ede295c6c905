import { PropertyBinding } from 'three';
import { FRAME } from '../base/frameNames.js';
import { UniqueNames } from '../base/UniqueNames.js';
import type { GltfJson } from './GltfJson.js';

/** Rewrites a checked document in place into one scene in which every object has a name of its own. */
export function tidyDocument(json: GltfJson): void {
  json.asset = { version: '2.0' };
  keepOneScene(json);
  nameEverything(json);
  markVrmBones(json);
  for (const node of json.nodes ?? []) {
    delete node.camera;
    delete node.extensions?.KHR_lights_punctual;
  }
  // three no longer reads this older kind of material, and would show it white.
  for (const material of json.materials ?? []) {
    const old = material.extensions?.KHR_materials_pbrSpecularGlossiness;
    if (!old) continue;
    material.pbrMetallicRoughness ??= {
      baseColorFactor: old.diffuseFactor,
      baseColorTexture: old.diffuseTexture,
      metallicFactor: 0,
    };
  }
}

function keepOneScene(json: GltfJson): void {
  const { nodes = [], skins = [] } = json;
  const parents = new Map(
    nodes.flatMap((node, parent) => (node.children ?? []).map((child) => [child, parent])),
  );
  const topOf = (index: number): number => (parents.has(index) ? topOf(parents.get(index)!) : index);
  const listed = json.scenes?.[json.scene ?? 0]?.nodes ?? [];
  const tops = new Set((listed.length > 0 ? listed : [...nodes.keys()]).map(topOf));
  // A skeleton that the scene leaves out would never move.
  const usedSkins = new Set(nodes.filter((_, index) => tops.has(topOf(index))).map((node) => node.skin));
  for (const joint of skins.flatMap((skin, index) => (usedSkins.has(index) ? skin.joints : [])))
    tops.add(topOf(joint));
  json.scene = 0;
  json.scenes = [{ nodes: [...tops] }];
}

/** Tracks find their targets by name, so a clone only animates where names are present and unique. */
function nameEverything(json: GltfJson): void {
  const { nodes = [], skins = [], meshes = [] } = json;
  const names = new UniqueNames('_', Object.values(FRAME));
  // Joints choose first, so that a bone keeps its name when a mesh shares it.
  for (const index of new Set([...skins.flatMap((skin) => skin.joints), ...nodes.keys()])) {
    const node = nodes[index];
    const written = String(node.name || meshes[node.mesh ?? -1]?.name || '');
    node.name = names.take(PropertyBinding.sanitizeNodeName(written) || `Node${index}`);
    // Sanitizing runs words together ("hand.l"), so the name as written is kept for reading its meaning.
    node.extras = { ...node.extras, name: written };
  }
  // Nodes that share a mesh would share its primitives' names. They still share its geometry.
  json.meshes = [];
  for (const node of nodes) {
    if (node.mesh === undefined) continue;
    if (!meshes[node.mesh]) throw new Error(`mesh ${node.mesh} does not exist`);
    node.mesh = json.meshes.push({ ...meshes[node.mesh], name: names.take(`${node.name}_mesh`) }) - 1;
  }
}

/** VRM 0 lists its humanoid bones and VRM 1 keys them, whatever the nodes are called. */
function markVrmBones({ nodes = [], extensions }: GltfJson): void {
  type Bones = Record<string, { bone?: string; node?: number } | null>;
  const humanoid = (extensions?.VRMC_vrm ?? extensions?.VRM)?.humanoid as { humanBones?: Bones } | undefined;
  for (const [key, entry] of Object.entries(humanoid?.humanBones ?? {})) {
    const extras = nodes[entry?.node ?? -1]?.extras;
    if (extras) extras.humanBone = entry?.bone ?? key;
  }
}
