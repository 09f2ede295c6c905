import { Texture, type AnimationClip, type Group, type Loader, type WebGLRenderer } from 'three';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { CharacterError } from '../base/CharacterError.js';
import { isSpline, targetOf } from '../base/tracks.js';
import { attachDecoders } from './attachDecoders.js';
import type { GltfDocument } from './readDocument.js';
import { readBuffers, readPictures } from './readResources.js';
import { tidyDocument } from './tidyDocument.js';

export interface ParsedFile {
  scene: Group;
  /** Named as in the file; an empty name where it gives none. */
  clips: AnimationClip[];
  /** The bytes that make the file what it is, pictures aside. */
  content: Uint8Array[];
}

export interface ParseOptions {
  /** Leaves out meshes and pictures. */
  clipsOnly?: boolean;
  renderer?: WebGLRenderer;
  warnings: string[];
}

/** Builds three's objects from bytes that are already at hand: three's loader is given no address to fetch. */
export async function parseDocument(document: GltfDocument, options: ParseOptions): Promise<ParsedFile> {
  const { file, json } = document;
  let stopDecoders: (() => void) | undefined;
  try {
    tidyDocument(json);
    const buffers = await readBuffers(document);
    const pictures = options.clipsOnly ? [] : await readPictures(document, options.warnings);
    const loader = new GLTFLoader().register((parser) => {
      parser.loadBuffer = async (index) => copyOf(buffers[index]);
      parser.loadImageSource = pictureLoader(parser, document, pictures, options.warnings);
      if (options.clipsOnly || typeof createImageBitmap === 'undefined')
        parser.assignTexture = async () => null;
      return { name: 'three-animator' };
    });
    stopDecoders = await attachDecoders(loader, json.extensionsUsed ?? [], options.renderer).catch(
      (cause: unknown) => {
        throw CharacterError.from(cause, file.name, 'is compressed, and its decoder could not be loaded');
      },
    );
    // The loader takes a parsed document too, which its types leave out.
    const { scene, animations } = await loader.parseAsync(json as never, '');
    animations.forEach((clip, index) => {
      clip.name = String(json.animations?.[index].name ?? '');
      checkKeys(file.name, clip, index);
    });
    const external = buffers.filter((buffer, index) => buffer && json.buffers?.[index].uri) as Uint8Array[];
    return { scene, clips: animations, content: [document.bytes, ...external] };
  } catch (cause) {
    throw CharacterError.from(cause, file.name, 'could not be decoded, and may be damaged');
  } finally {
    stopDecoders?.();
  }
}

function copyOf(bytes: Uint8Array | undefined): ArrayBuffer {
  if (!bytes) throw new Error('some of its data is missing');
  return new Uint8Array(bytes).buffer;
}

/** three's loader leaves out a texture whose picture is rejected. */
function pictureLoader(
  parser: GLTFParser,
  { file, json }: GltfDocument,
  pictures: (Uint8Array | undefined)[],
  warnings: string[],
): GLTFParser['loadImageSource'] {
  async function load(index: number, loader: Loader | KTX2Loader): Promise<Texture> {
    const { name, uri, bufferView, mimeType } = json.images![index];
    const bytes =
      bufferView === undefined ? copyOf(pictures[index]) : await parser.loadBufferView(bufferView);
    try {
      if ('isKTX2Loader' in loader)
        return await new Promise((resolve, reject) => loader.parse(bytes, resolve, reject));
      const blob = new Blob([bytes], { type: mimeType });
      const texture = new Texture(
        await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }),
      );
      texture.needsUpdate = true;
      return texture;
    } catch (error) {
      const label = uri && !uri.startsWith('data:') ? uri : (name ?? `number ${index + 1}`);
      warnings.push(`"${file.name}" is shown without the picture "${label}", which could not be decoded.`);
      throw error;
    }
  }
  const loaded: Promise<Texture>[] = [];
  return (index, loader) =>
    loaded[index]?.then((texture) => texture.clone()) ?? (loaded[index] = load(index, loader));
}

const VALUE_SIZES: Record<string, number> = { position: 3, quaternion: 4, scale: 3 };

function checkKeys(file: string, clip: AnimationClip, index: number): void {
  for (const track of clip.tracks) {
    const where = `in ${clip.name ? `clip "${clip.name}"` : `clip ${index + 1}`}, track "${track.name}"`;
    if (![track.times, track.values].every((numbers) => numbers.every(Number.isFinite))) {
      throw new CharacterError(file, `has a key that is NaN or infinite ${where}. Export it again.`);
    }
    const size = track.getValueSize() / (isSpline(track) ? 3 : 1);
    const isWhole = size > 0 && size === (VALUE_SIZES[targetOf(track).property] ?? Math.round(size));
    if (!isWhole || track.times.some((time, key) => time < track.times[key - 1])) {
      throw new CharacterError(
        file,
        `has keys that are incomplete or out of order ${where}. Export it again.`,
      );
    }
  }
}
