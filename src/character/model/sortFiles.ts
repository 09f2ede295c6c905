import { COMPANION_EXTENSIONS } from '../files/foreignFormatAdvice.js';
import type { GatheredFiles } from '../files/gatherFiles.js';
import { extensionOf } from '../files/paths.js';
import type { SourceFile } from '../files/SourceFile.js';

/** The extensions of the files that can give a body or clips. */
export const MODEL_EXTENSIONS: readonly string[] = ['glb', 'gltf', 'vrm', 'vrma', 'fbx', 'bvh'];

/** Picks out the model files and the profiles. Any other file is read only if a model refers to it. */
export function sortFiles({ files, addressed }: GatheredFiles): {
  models: SourceFile[];
  profiles: SourceFile[];
} {
  // A folder may hold any JSON, so a profile is known by its name.
  const profiles = files.filter(({ name }) => /\.profile\.json$/i.test(name));
  const models = files.filter((file) => {
    const extension = extensionOf(file.name);
    if (MODEL_EXTENSIONS.includes(extension)) return true;
    // A download or a lone file is judged by its content, whatever it is called.
    const isSingledOut = addressed.includes(file) || (files.length === 1 && !/\.zip\//i.test(file.path));
    return isSingledOut && !COMPANION_EXTENSIONS.includes(extension) && !profiles.includes(file);
  });
  return { models, profiles };
}
