import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { CharacterModel } from 'three-animator/character';
import type { VrmLook } from './VrmLook.js';

/** For `loadCharacter`'s `extendLoader`. It downloads @pixiv/three-vrm only for a VRM. */
export async function addVrmPlugins(loader: GLTFLoader, extensionsUsed: readonly string[]): Promise<void> {
  if (!extensionsUsed.includes('VRM') && !extensionsUsed.includes('VRMC_vrm')) return;
  const { VrmLookPlugin } = await import('./VrmLook.js');
  loader.register((parser) => new VrmLookPlugin(parser));
}

export function vrmLookOf(model: CharacterModel): VrmLook | undefined {
  return model.userData.vrmLook as VrmLook | undefined;
}
