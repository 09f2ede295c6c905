import { Bone, Group, SkinnedMesh, type AnimationClip, type Mesh, type Object3D } from 'three';
import { lineageOf } from '../base/hierarchy.js';
import { isDrawn } from '../base/sceneNodes.js';
import { targetOf } from '../base/tracks.js';
import { checkDepth, checkTransform } from '../parsing/checks.js';
import { NodeNames } from '../parsing/NodeNames.js';

/** The loader marks each object with the number of its node in the file. */
type FbxNode = Object3D & { ID?: number };

/** Gives what three's loader made the shape of a loaded glTF file: in metres, one bone a joint, and unique names. */
export function normalizeFbx(file: string, group: Group): { scene: Group; clips: AnimationClip[] } {
  // The group may be a node of the file, which clips move.
  const scene = new Group().add(group);
  const centimetres = Number(group.userData.unitScaleFactor);
  scene.scale.setScalar((centimetres > 0 ? centimetres : 1) / 100);
  const clips = group.animations.filter(({ tracks }) => tracks.length > 0);
  group.animations = [];

  mergeTwinBones(scene);
  for (const object of objectsIn(scene)) {
    checkDepth(file, lineageOf(object).length);
    checkTransform(file, `node "${object.name}"`, [
      ...object.position,
      ...object.quaternion,
      ...object.scale,
    ]);
    if (!isWanted(object)) replaceWithGroup(object);
  }
  renameNodes(
    objectsIn(scene).filter((object) => object.ID !== undefined),
    clips,
  );
  scene.updateMatrixWorld(true);
  return { scene, clips };
}

function objectsIn(scene: Object3D): FbxNode[] {
  const objects: FbxNode[] = [];
  scene.traverse((object) => objects.push(object));
  return objects;
}

/** For each further mesh that a bone moves, the loader puts a twin inside it. */
function mergeTwinBones(scene: Object3D): void {
  const objects = objectsIn(scene);
  const originals = new Map<Object3D, Bone>();
  for (const bone of objects) {
    const parent: FbxNode | null = bone.parent;
    if (parent instanceof Bone && bone.ID === (parent as FbxNode).ID)
      originals.set(bone, originals.get(parent) ?? parent);
  }
  for (const twin of originals.keys()) twin.removeFromParent();
  const inScene = new Set<Object3D>(objects);
  for (const { skeleton } of objects.filter((object) => object instanceof SkinnedMesh)) {
    skeleton.bones = Array.from(skeleton.bones, (bone) => originals.get(bone) ?? bone);
    if (!skeleton.bones.every((bone) => inScene.has(bone)))
      throw new Error('its skin uses a bone that it lacks');
  }
}

/** Cameras, lights, the curves that animators grab, and empty meshes are no part of a character. */
function isWanted(object: Object3D): boolean {
  if (isDrawn(object))
    return (object as Partial<Mesh>).isMesh === true && object.geometry.attributes.position?.count > 0;
  return !('isLight' in object || 'isCamera' in object);
}

function replaceWithGroup(object: FbxNode): void {
  const group = Object.assign(new Group().copy(object, false), { ID: object.ID });
  object.parent!.add(group);
  for (const child of object.children.slice()) group.add(child);
  object.removeFromParent();
}

function renameNodes(nodes: FbxNode[], clips: AnimationClip[]): void {
  const names = new NodeNames();
  const namesakes = new Map<string, string[]>();
  // Bones choose first, so that a bone keeps its name when a mesh shares it.
  nodes
    .toSorted((a, b) => Number(b instanceof Bone) - Number(a instanceof Bone))
    .forEach((node, index) => {
      const loaded = node.name;
      const written = String(node.userData.originalName ?? loaded);
      node.name = names.forNode(written, index);
      // The loader's own notes hold matrices, which every clone would copy as JSON.
      node.userData = { name: written };
      namesakes.set(loaded, [...(namesakes.get(loaded) ?? []), node.name]);
    });

  // Tracks know only the shared name, so those that repeat go to its holders in turn.
  for (const { tracks } of clips) {
    const uses = new Map<string, number>();
    for (const track of tracks) {
      const { node, property } = targetOf(track);
      const use = uses.get(track.name) ?? 0;
      uses.set(track.name, use + 1);
      const holders = namesakes.get(node) ?? [node];
      track.name = `${holders[use % holders.length]}.${property}`;
    }
  }
}
