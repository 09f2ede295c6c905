import type { DemoCharacter } from '../shell/DemoCharacter.js';

/** All that the hero's logic knows of a character. It needs no meshes, and of a clip only its length. */
export interface Build extends Pick<DemoCharacter, 'clipMap' | 'hitAt' | 'walkSpeed' | 'runSpeed'> {
  readonly clips: readonly { readonly name: string; readonly duration: number }[];
}

/** The length in seconds of this build's version of one of the knight's clips. */
export function secondsOf({ clips, clipMap }: Build, knightsClip: string): number {
  const name = clipMap?.[knightsClip] ?? knightsClip;
  const clip = clips.find((each) => each.name === name);
  if (!clip) throw new Error(`The character has no clip "${name}".`);
  return clip.duration;
}
