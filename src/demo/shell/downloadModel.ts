import { FileLoader } from 'three';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';

/** Loads one of the project's own models. The built site has a gzipped copy of each, from scripts/packModels.ts. */
export async function downloadModel(url: string, onProgress?: (event: ProgressEvent) => void): Promise<GLTF> {
  const loader = new GLTFLoader();
  if (!import.meta.env.PACKED_MODELS) return loader.loadAsync(url, onProgress);
  const packed = await new FileLoader().setResponseType('arraybuffer').loadAsync(`${url}.packed`, onProgress);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  return loader.parseAsync(await new Response(unpacked).arrayBuffer(), '');
}
