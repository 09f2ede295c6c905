import type { WebGLRenderer } from 'three';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { createNodeDraco } from './createNodeDraco.js';

/**
 * Loads the decoders that these extensions need, and returns what stops their workers.
 * three finds the decoders' files beside its own modules, so a bundler serves them with no set-up.
 */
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
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  return typeof Worker === 'undefined'
    ? Object.assign(draco, await createNodeDraco(DRACO_GLTF_CONFIG))
    : draco;
}

async function createKtx2(renderer: WebGLRenderer | undefined): Promise<KTX2Loader> {
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  const ktx2 = new KTX2Loader();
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
