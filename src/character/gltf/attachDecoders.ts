import { REVISION, type WebGLRenderer } from 'three';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { createNodeDraco } from './createNodeDraco.js';

/** From this release, three finds the decoders' files by itself, and a bundler serves them with no set-up. */
const FINDS_DECODERS = 185;

/** Loads the decoders that these extensions need, and returns what stops their workers. */
export async function attachDecoders(
  loader: GLTFLoader,
  extensions: readonly string[],
  renderer: WebGLRenderer | undefined,
): Promise<() => void> {
  if (extensions.some((name) => name.endsWith('_meshopt_compression'))) {
    loader.setMeshoptDecoder((await import('three/addons/libs/meshopt_decoder.module.js')).MeshoptDecoder);
  }
  if (extensions.includes('KHR_draco_mesh_compression')) loader.setDRACOLoader(await createDraco());
  if (extensions.includes('KHR_texture_basisu') && typeof Worker !== 'undefined') {
    loader.setKTX2Loader(await createKtx2(renderer));
  }
  return () => {
    loader.dracoLoader?.dispose();
    loader.ktx2Loader?.dispose();
  };
}

async function createDraco(): Promise<DRACOLoader> {
  const { DRACOLoader, DRACO_GLTF_CONFIG } = await import('three/addons/loaders/DRACOLoader.js');
  const folder = folderForOlderThree('draco/gltf/');
  const draco = new DRACOLoader().setDecoderPath(folder ?? DRACO_GLTF_CONFIG);
  if (typeof Worker !== 'undefined') return draco;
  const files = folder
    ? { js: `${folder}draco_wasm_wrapper.js`, wasm: `${folder}draco_decoder.wasm` }
    : DRACO_GLTF_CONFIG;
  return Object.assign(draco, await createNodeDraco(files));
}

async function createKtx2(renderer: WebGLRenderer | undefined): Promise<KTX2Loader> {
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  const ktx2 = new KTX2Loader().setTranscoderPath(folderForOlderThree('basis/') ?? '');
  if (renderer) return ktx2.detectSupport(renderer);
  // With no compressed format to aim for, pictures become plain RGBA, which every renderer takes.
  ktx2.workerConfig = {
    astcSupported: false,
    astcHDRSupported: false,
    etc1Supported: false,
    etc2Supported: false,
    dxtSupported: false,
    bptcSupported: false,
    pvrtcSupported: false,
  };
  return ktx2;
}

/** Node and import maps can say where three lies. A bundle cannot. */
function folderForOlderThree(folder: string): string | undefined {
  if (parseInt(REVISION) >= FINDS_DECODERS) return undefined;
  try {
    const loader = import.meta.resolve('three/addons/loaders/GLTFLoader.js');
    return new URL(`../libs/${folder}`, loader).href;
  } catch (cause) {
    throw new Error(`in a bundle, that takes three 0.${FINDS_DECODERS} or later`, { cause });
  }
}
