import { Texture, type AnimationClip, type Material, type Object3D } from 'three';
import type { Profile } from '../base/Profile.js';
import { isDrawn, jointsOf, meshesOf, nodesOf } from '../base/sceneNodes.js';

/** A loaded character as its files have it. `prepareCharacter` makes it playable. */
export interface CharacterModel {
  /** The body's file name, without its extension. */
  readonly name: string;
  /** A hash of the body's content: the same under any file name, and after clips are merged in. */
  readonly id: string;
  /** The body's file, then each file that clips were merged from. */
  readonly files: readonly string[];
  /** The objects as loaded, in the file's own units. Instances are cloned from them, so leave them still. */
  readonly scene: Object3D;
  /** Its own clips, as authored, under tidy and unique names. */
  readonly clips: readonly AnimationClip[];
  /** The names of the nodes that can head a mask, parents first. */
  readonly bones: readonly string[];
  /** The names of the nodes that can be hidden. */
  readonly parts: readonly string[];
  /** The `*.profile.json` that came with its files, if any. It applies once passed to `prepareCharacter`. */
  readonly profile?: Profile;
  /** What went wrong without stopping the load, as plain text. */
  readonly warnings: readonly string[];
  /** Frees the geometries, materials and textures on the GPU. If still drawn, they are uploaded again. */
  dispose(): void;
}

export function createModel(fields: Omit<CharacterModel, 'bones' | 'parts' | 'dispose'>): CharacterModel {
  const { scene } = fields;
  return {
    ...fields,
    bones: jointsOf(scene).map((node) => node.name),
    parts: nodesOf(scene)
      .filter((node) => meshesOf(node).length > 0)
      .map((node) => node.name),
    dispose: () => scene.traverse(disposeDrawn),
  };
}

function disposeDrawn(object: Object3D): void {
  if (!isDrawn(object)) return;
  object.geometry.dispose();
  for (const material of [object.material].flat() as Material[]) {
    material.dispose();
    for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  }
}
