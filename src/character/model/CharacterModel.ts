import { Texture, type AnimationClip, type Material, type Object3D } from 'three';
import type { Profile } from '../base/Profile.js';
import { isDrawn } from '../base/sceneNodes.js';

/** What a load did with the model that it was given as `onto`. */
export type LoadOutcome = 'character' | 'clips' | 'repeat' | 'reexport' | 'pictures';

/** A loaded character as its files have it. `prepareCharacter` makes it playable. */
export interface CharacterModel {
  /** The body's file name, without its extension. */
  readonly name: string;
  /** A hash of the body's content: the same under any file name, and after clips are merged in. */
  readonly id: string;
  /** A hash of the body's vertices and bone names, which also outlasts an export with new materials or clips. */
  readonly shapeId: string;
  /**
   * What the files were to `onto`: another `character` (also without `onto`), more `clips`, a `repeat` of what it has,
   * a `reexport` of its body under a new `id`, or `pictures` that it lacked. The last two keep its merged clips.
   */
  readonly outcome: LoadOutcome;
  /** The body's file, then each file that clips were merged from. */
  readonly files: readonly string[];
  /** The objects as loaded, in the file's own units. Instances are cloned from them, so leave them still. */
  readonly scene: Object3D;
  /** Its own clips as authored, then other files' clips as fitted to it, under unique names. */
  readonly clips: readonly AnimationClip[];
  /** The names of the nodes that can head a mask, parents first. */
  readonly bones: readonly string[];
  /** The names of the nodes that can be hidden. */
  readonly parts: readonly string[];
  /** The `*.profile.json` that came with its files, if any. It applies once passed to `prepareCharacter`. */
  readonly profile?: Profile;
  /** The pictures that the body refers to and that did not come with it. Load them `onto` it. */
  readonly missingPictures: readonly string[];
  /** What the plugins of a glTF body's loader left in its result's `userData`. */
  readonly userData: Readonly<Record<string, unknown>>;
  /** What went wrong without stopping the load, as plain text. */
  readonly warnings: readonly string[];
  /** Frees the geometries, materials and textures on the GPU. If still drawn, they are uploaded again. */
  dispose(): void;
}

export function disposeScene(scene: Object3D): void {
  scene.traverse(disposeDrawn);
}

function disposeDrawn(object: Object3D): void {
  if (!isDrawn(object)) return;
  object.geometry.dispose();
  for (const material of [object.material].flat() as Material[]) {
    material.dispose();
    for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  }
}
