import { Box3, Vector3, type AnimationClip, type Object3D, type WebGLRenderer } from 'three';
import { CharacterError } from '../base/CharacterError.js';
import { stemOf } from '../files/paths.js';
import { parseDocument, type ParsedFile } from '../gltf/parseDocument.js';
import type { GltfDocument } from '../gltf/readDocument.js';
import { targetOf } from '../base/tracks.js';
import { adoptClips, matchNodes } from './adoptClips.js';
import { createModel, type CharacterModel } from './CharacterModel.js';
import { contentId } from './contentId.js';
import { mergeClips } from './mergeClips.js';
import { isDrawn, jointsOf, meshesOf, nodesOf } from '../base/sceneNodes.js';
import { tidyClipNames } from './tidyClipNames.js';

interface AssembleOptions {
  onto?: CharacterModel;
  renderer?: WebGLRenderer;
  signal?: AbortSignal;
  warnings: string[];
}

/** Makes one model of some glTF files: one gives the body, unless `onto` does, and the rest give clips. */
export async function assembleModel(
  documents: GltfDocument[],
  options: AssembleOptions,
): Promise<CharacterModel> {
  const { onto, warnings } = options;
  const [first, ...others] = documents.toSorted(bestBodyFirst);
  const name = first.file.name;
  const parsed = await parseFile(first, options);
  let model: CharacterModel;
  if (onto && isClipFileFor(onto, parsed)) model = addClips(onto, parsed, name);
  else model = modelOf(parsed, name);

  for (const document of others) {
    options.signal?.throwIfAborted();
    try {
      if (!document.json.animations?.length)
        throw new CharacterError(document.file.name, `was left out: it has no clips for "${model.name}".`);
      model = addClips(model, await parseFile(document, { ...options, clipsOnly: true }), document.file.name);
    } catch (error) {
      if (!(error instanceof CharacterError)) throw error;
      warnings.push(error.message);
    }
  }
  return { ...model, warnings: [...new Set([...model.warnings, ...warnings])] };
}

async function parseFile(...[document, options]: Parameters<typeof parseDocument>): Promise<ParsedFile> {
  const parsed = await parseDocument(document, options);
  tidyClipNames(parsed.clips, document.file.name);
  return parsed;
}

/** A body has a mesh, better a skinned one. Libraries of clips often carry a dummy, so fewer clips win. */
function bestBodyFirst(a: GltfDocument, b: GltfDocument): number {
  const merits = ({ json, bytes }: GltfDocument): number[] => [
    Number(Boolean(json.nodes?.some((node) => node.mesh !== undefined))),
    Number(Boolean(json.nodes?.some((node) => node.skin !== undefined))),
    // Among files with no skeleton, the one that moves is the character and the rest are props.
    json.skins?.length ? -(json.animations?.length ?? 0) : (json.animations?.length ?? 0),
    bytes.length,
  ];
  const ofA = merits(a);
  return (
    merits(b)
      .map((merit, index) => merit - ofA[index])
      .find((lead) => lead !== 0) ?? 0
  );
}

/** A file with a mesh is a new character, unless it brings new clips for the very same body or one with none. */
function isClipFileFor(model: CharacterModel, { scene, clips }: ParsedFile): boolean {
  if (clips.length === 0) return false;
  if (shapesOf(scene).length === 0) return true;
  const matched = new Set(matchNodes(scene, model.scene).values());
  if (!jointsOf(model.scene).every((joint) => joint.type === 'Bone' && matched.has(joint))) return false;
  if (model.clips.length === 0) return true;
  const isNew = (clip: AnimationClip): boolean => model.clips.every((own) => own.name !== clip.name);
  return shapeId(scene) === shapeId(model.scene) && clips.some(isNew);
}

/** The vertex positions of each mesh. */
function shapesOf(scene: Object3D): Uint8Array[] {
  return nodesOf(scene)
    .flatMap(meshesOf)
    .flatMap((mesh) => mesh.geometry.attributes.position ?? [])
    .map(({ array }) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
}

function shapeId(scene: Object3D): string {
  return contentId(shapesOf(scene));
}

function modelOf({ scene, clips, content }: ParsedFile, file: string): CharacterModel {
  if (shapesOf(scene).length === 0) {
    const problem =
      clips.length > 0
        ? 'has clips but no body. Add it together with its character.'
        : 'has no mesh and no clips.';
    throw new CharacterError(file, problem);
  }
  checkVertices(scene, file);
  const names = new Set<string>();
  scene.traverse((object) => {
    names.add(object.name);
    if (!isDrawn(object)) return;
    object.castShadow = object.receiveShadow = true;
    // Bounds are measured once, in one pose, and a limb or a dash leaves them.
    object.frustumCulled = false;
  });
  for (const clip of clips) clip.tracks = clip.tracks.filter((track) => names.has(targetOf(track).node));
  return createModel({
    name: stemOf(file),
    id: contentId(content),
    files: [file],
    scene,
    clips: mergeClips([], clips),
    warnings: [],
  });
}

function checkVertices(scene: Object3D, file: string): void {
  let span: number;
  try {
    span = new Box3().setFromObject(scene).getSize(new Vector3()).length();
  } catch (cause) {
    throw new CharacterError(file, 'has vertices bound to joints that it lacks. Export it again.', { cause });
  }
  if (!(span > 0 && span < Infinity))
    throw new CharacterError(file, 'has no size, or vertices that are NaN. Export it again.');
}

function addClips(model: CharacterModel, { scene, clips }: ParsedFile, file: string): CharacterModel {
  const adopted = adoptClips(clips, scene, model.scene);
  if (adopted.length === 0) {
    throw new CharacterError(
      file,
      `has clips for another skeleton: its bones are not those of "${model.name}".`,
    );
  }
  const misfits = clips.filter((clip) => !adopted.some(({ name }) => name === clip.name));
  return {
    ...model,
    files: [...new Set([...model.files, file])],
    clips: mergeClips(model.clips, adopted),
    warnings: [
      ...model.warnings,
      ...misfits.map(({ name }) => `Clip "${name}" of "${file}" was left out: it moves other bones.`),
    ],
  };
}
