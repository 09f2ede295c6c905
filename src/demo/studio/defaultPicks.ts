import type { Character } from 'three-animator/character';
import type { Slot } from './previewController.js';

const STEPPING = /walk|run|jog|strafe/i;
const NOT_UPRIGHT = /crouch|crawl|sneak|jump|turn|swim/i;

/** A clip for each slot, for the studio to open on. The pad gets sidesteps where the character has them. */
export function defaultPicks({ model, roles, clipMap, humanoid }: Character): Record<Slot, string> {
  const own = model.clips.filter(({ duration }) => duration > 0).map(({ name }) => name);
  const stepping = (way: RegExp) =>
    own.find((name) => STEPPING.test(name) && way.test(name) && !NOT_UPRIGHT.test(name));
  // A thing whose clips mean nothing to a game is still better shown in them than in stand-ins.
  const first = roles.idle === null && !humanoid && own.length > 0 ? own[0] : clipMap.Idle;
  return {
    ClipA: first,
    ClipB: first,
    From: first,
    To: clipMap.Run,
    Centre: clipMap.Idle,
    Up: clipMap.Run,
    Down: stepping(/back|bwd/i) ?? clipMap.Walk,
    Left: stepping(/left/i) ?? clipMap.Wave,
    Right: stepping(/right/i) ?? clipMap.Cheer,
  };
}
