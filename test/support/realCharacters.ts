import { fileURLToPath } from 'node:url';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { loadCharacter } from 'three-animator/character';
import { corpusPath } from './corpus.js';

export const KNIGHT = fileURLToPath(new URL('../../models/knight.glb', import.meta.url));
export const KAYKIT = corpusPath('kaykit-knight/Knight.glb');
export const QUATERNIUS = corpusPath('quaternius-library/AnimationLibrary_Godot_Standard.gltf');

/** One file of each real character that has clips. */
export const ANIMATED_FILES = [
  'kaykit-knight/Knight.glb',
  'quaternius-library/AnimationLibrary_Godot_Standard.gltf',
  'quaternius-astronaut/Astronaut_FinnTheFrog-transformed.glb',
  'robot-expressive/RobotExpressive.glb',
  'kenney-soldier/character-soldier.glb',
  'mesh2motion-human/human-addon-animations.glb',
  'fox/Fox.glb',
  'rigged-figure/RiggedFigure.glb',
  'interpolation-test/InterpolationTest.gltf',
  'morph-cube/AnimatedMorphCube.glb',
  'recursive-skeletons/RecursiveSkeletons.glb',
];

/** A file's clips as authored, and a way to make copies of its scene. */
export async function loadRaw(path: string) {
  const { scene, clips } = await loadCharacter(path);
  return { clips, copy: () => clone(scene) };
}
