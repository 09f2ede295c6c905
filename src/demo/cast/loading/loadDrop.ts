import type { WebGLRenderer } from 'three';
import { loadCharacter, type CharacterSource, type Profile } from 'three-animator/character';
import { afterDrop, shortNamesOf, type HeldFile, type LoadedModel } from '../LoadedModel.js';
import { addVrmPlugins } from '../vrm/vrmLooks.js';
import type { LoadContext } from './LoadRequest.js';

export interface DropOptions extends LoadContext {
  readonly renderer: WebGLRenderer;
  /** The corrections to the bone map of `onto`, which its new clips are retargeted with. */
  readonly bones: Profile['bones'];
  readonly clipsOnly?: boolean;
}

/** Loads files onto a model, and keeps the ones that were read. With several bodies among them, it asks which. */
export async function loadDrop(
  source: CharacterSource,
  onto: LoadedModel,
  { ask, ...options }: DropOptions,
): Promise<LoadedModel> {
  const files = new Map<string, HeldFile>();
  let body: string | undefined;
  async function chooseBody(paths: readonly string[]): Promise<string> {
    const text = `These files hold ${paths.length} different bodies. The others still give their clips.`;
    body = paths[await ask({ title: 'Which body should play?', text, answers: shortNamesOf(paths) })];
    return body;
  }
  const model = await loadCharacter(source, {
    ...options,
    onto: onto.model,
    chooseBody,
    extendLoader: addVrmPlugins,
    onRead: (name, data) => void files.set(name, { name, data }),
  });
  options.signal.throwIfAborted();
  return afterDrop(onto, { files: [...files.values()], body, clipsOnly: options.clipsOnly }, model);
}
