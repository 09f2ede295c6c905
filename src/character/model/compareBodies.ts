import type { AnimationClip, Object3D } from 'three';
import { jointsOf } from '../base/sceneNodes.js';
import { isPlayable } from '../base/tracks.js';
import { matchNodes } from '../motion/matchNodes.js';
import type { CharacterModel, LoadOutcome } from './CharacterModel.js';
import { clipFileOf, ownClipsOf } from './ClipFile.js';

/** The share of its bones that a rig keeps through an artist's edit. */
const MIN_KEPT_SHARE = 0.9;
/** Blender exports a rig's stored poses as a clip of this name, one pose a frame. */
const POSE_LIBRARY = /^PoseLib\b/;

/** What a file with a mesh is to the present model: itself again, a new export, more clips, or someone else. */
export function compareBodies(present: CharacterModel, arrived: CharacterModel): LoadOutcome {
  if (arrived.id === present.id) {
    return arrived.missingPictures.length < present.missingPictures.length ? 'pictures' : 'repeat';
  }
  const clipFiles = present.clips.flatMap((clip) => clipFileOf(clip) ?? []);
  const clips = arrived.clips.filter(isMotion);
  const own = ownClipsOf(present).filter(isMotion);
  const hasSameShape = arrived.shapeId === present.shapeId;
  const hasSameName = arrived.files[0] === present.files[0];
  if (clipFiles.some(({ id }) => id === arrived.id)) return 'clips';

  const bones = jointsOf(present.scene).filter((joint) => joint.type === 'Bone');
  const pairs = [...matchNodes(arrived.scene, present.scene)].filter(([, bone]) => bone.type === 'Bone');
  const coversBones = (kept: unknown[]): boolean =>
    bones.length > 0 && kept.length >= bones.length * MIN_KEPT_SHARE;
  const isSameBody = hasSameShape || (hasSameName && coversBones(pairs.filter(haveSameLength)));
  const keptClips = own.filter(({ name }) => clips.some((clip) => clip.name === name));
  // With no clips of its own to go by, a file under another name is a download of one more clip, skin and all.
  const replacesClips = own.length > 0 ? keptClips.length * 2 >= own.length : hasSameName;
  if (isSameBody && (clips.length === 0 || replacesClips)) return 'reexport';

  const isKnownDummy = clipFiles.some(({ shapeId }) => shapeId === arrived.shapeId);
  const isLibrary = !present.clips.some(isMotion) && coversBones(pairs);
  return clips.length > 0 && (isSameBody || isKnownDummy || isLibrary) ? 'clips' : 'character';
}

function isMotion(clip: AnimationClip): boolean {
  return isPlayable(clip) && !POSE_LIBRARY.test(clip.name);
}

function haveSameLength([a, b]: [Object3D, Object3D]): boolean {
  return Math.abs(a.position.length() - b.position.length()) <= b.position.length() * 0.02;
}
