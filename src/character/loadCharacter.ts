import type { WebGLRenderer } from 'three';
import { gatherFiles, type CharacterSource } from './files/gatherFiles.js';
import { LoadBudget } from './files/LoadBudget.js';
import { sortFiles } from './model/sortFiles.js';
import { readDocument, type GltfDocument } from './gltf/readDocument.js';
import { assembleModel } from './model/assembleModel.js';
import type { CharacterModel } from './model/CharacterModel.js';
import { withProfile } from './model/withProfile.js';

export interface LoadOptions {
  /** Stops the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called with a fraction that only grows, and ends at 1. */
  onProgress?: (fraction: number) => void;
  /**
   * The present character. If the files are clips for it, the result is a new model with the same `id`,
   * body and clips, and theirs added. Otherwise it is ignored.
   */
  onto?: CharacterModel;
  /** Keeps KTX2 textures compressed, in a format that this renderer takes. */
  renderer?: WebGLRenderer;
}

/** The part of the progress that reading takes; decoding takes the rest. */
const READING_SHARE = 0.9;

/**
 * Loads a glTF character. Of several files, one gives the body and the others' clips are merged into it.
 * Rejects with a `CharacterError`. Pass a drop's `dataTransfer` before its handler first awaits.
 *
 * ```ts
 * const model = await loadCharacter(['hero.glb', 'run.glb']);
 * ```
 */
export function loadCharacter(source: CharacterSource, options: LoadOptions = {}): Promise<CharacterModel> {
  const { signal } = options;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    // Decoders cannot be interrupted, so the caller is let go without waiting for them.
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    load(source, options)
      .finally(() => signal?.removeEventListener('abort', abort))
      .then(resolve, reject);
  });
}

async function load(source: CharacterSource, options: LoadOptions): Promise<CharacterModel> {
  let reported = 0;
  function report(fraction: number): void {
    if (fraction > reported && !options.signal?.aborted) options.onProgress?.((reported = fraction));
  }
  const budget = new LoadBudget(options.signal, (fraction) => report(fraction * READING_SHARE));
  const gathered = await gatherFiles(source, budget);
  const { models, profiles } = sortFiles(gathered);
  if (models.length === 0) throw gathered.failures[0] ?? new Error('There is no model file.');
  const documents: GltfDocument[] = [];
  const failures: Error[] = [...gathered.failures];
  for (const result of await Promise.allSettled(models.map(readDocument))) {
    if (result.status === 'fulfilled') documents.push(result.value);
    else failures.push(result.reason as Error);
  }
  // One bad file among several is a warning, as long as a body remains.
  if (failures.length > 0 && !documents.some(({ json }) => json.meshes?.length)) throw failures[0];
  options.signal?.throwIfAborted();
  const assembled = await assembleModel(documents, {
    ...options,
    warnings: failures.map(({ message }) => message),
  });
  const model = await withProfile(assembled, profiles);
  report(1);
  return model;
}
