import type { Character } from 'three-animator/character';
import type { Slot } from './previewController.js';

const STEPPING = /walk|run|jog|strafe/i;
const NOT_UPRIGHT = /crouch|crawl|sneak|jump|turn|swim/i;

/** A clip for each slot, for the studio to open on. The pad gets sidesteps where the character has them. */
export function defaultPicks({ model, clipMap }: Character): Record<Slot, string> {
  const own = model.clips.filter(({ duration }) => duration > 0).map(({ name }) => name);
  const stepping = (way: RegExp) =>
    own.find((name) => STEPPING.test(name) && way.test(name) && !NOT_UPRIGHT.test(name));
  return {
    ClipA: clipMap.Idle,
    ClipB: clipMap.Idle,
    From: clipMap.Idle,
    To: clipMap.Run,
    Centre: clipMap.Idle,
    Up: clipMap.Run,
    Down: stepping(/back|bwd/i) ?? clipMap.Walk,
    Left: stepping(/left/i) ?? clipMap.Wave,
    Right: stepping(/right/i) ?? clipMap.Cheer,
  };
}
