import { stemOf } from '../files/paths.js';
import type { ModelFile } from '../parsing/ModelFile.js';

/** One file for each different body among these, the likeliest first. */
export function listBodies(files: readonly ModelFile[]): ModelFile[] {
  // Packs hold one character in several formats, and glTF keeps more of its look.
  const gltfStems = new Set(
    files.filter(({ format }) => format === 'gltf').map(({ file }) => stemOf(file.name)),
  );
  const isConverted = ({ format, file }: ModelFile): boolean =>
    format === 'fbx' && gltfStems.has(stemOf(file.name));
  const meshes = files.filter(({ vertexCounts }) => vertexCounts.length > 0);
  const originals = meshes.some((file) => !isConverted(file))
    ? meshes.filter((file) => !isConverted(file))
    : meshes;
  const bodies = originals.some(({ hasSkin }) => hasSkin)
    ? originals.filter(({ hasSkin }) => hasSkin)
    : originals;

  const sorted = bodies.toSorted((a, b) => clipMerit(b) - clipMerit(a) || b.byteLength - a.byteLength);
  // Each file of clips may carry a copy of the body. Two files with no clips are two characters, however alike.
  const isCopy = (file: ModelFile, index: number): boolean =>
    file.clipCount > 0 &&
    sorted.slice(0, index).some((other) => String(other.vertexCounts) === String(file.vertexCounts));
  return sorted.filter((file, index) => !isCopy(file, index));
}

/** Libraries of clips often carry a dummy, so fewer clips win. With no skeleton, what moves is the character. */
function clipMerit({ hasSkin, clipCount }: ModelFile): number {
  return hasSkin ? -clipCount : clipCount;
}
