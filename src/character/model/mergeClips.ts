import type { AnimationClip } from 'three';
import { UniqueNames } from '../base/UniqueNames.js';

/** Re-encoding moves a clip's end by up to a frame. */
const SAME_LENGTH_SECONDS = 0.04;

/** Adds one file's clips under unique names, leaving out those that an earlier file already gave. */
export function mergeClips(
  present: readonly AnimationClip[],
  added: readonly AnimationClip[],
): AnimationClip[] {
  const names = new UniqueNames(
    ' ',
    present.map((clip) => clip.name),
  );
  const isPresent = (clip: AnimationClip): boolean =>
    present.some(
      (other) => other.name === clip.name && Math.abs(other.duration - clip.duration) < SAME_LENGTH_SECONDS,
    );
  const fresh = added.filter((clip) => !isPresent(clip));
  for (const clip of fresh) clip.name = names.take(clip.name);
  return [...present, ...fresh];
}
