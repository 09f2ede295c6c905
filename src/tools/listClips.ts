import type { BaseAnimator } from '../playback/BaseAnimator.js';
import { mapName, type ClipInfo } from '../playback/clips.js';

/** The character's clips, under each name that a controller may use: enough to make a logic-only twin. */
export function listClips(animator: BaseAnimator): ClipInfo[] {
  const { clips, options } = animator.costume;
  const { clipMap } = options;
  const names = new Set([...Object.keys(clipMap ?? {}), ...clips.map(({ name }) => name)]);
  return [...names].flatMap((name) => {
    const clip = clips.find((each) => each.name === mapName(name, clipMap));
    return clip ? { name, duration: clip.duration } : [];
  });
}
