import { tablesOf } from '../controller/defineController.js';
import type { Controller } from '../controller/Names.js';
import { mustBe, quote, unknownName } from '../common/validation/messages.js';
import { checkNotNegative } from '../common/validation/checks.js';

/** What a clip needs for logic alone. An `AnimationClip` is one. */
export interface ClipInfo {
  readonly name: string;
  /** Seconds. */
  readonly duration: number;
}

/** From the controller's names to a character's. A name that is left out stands for itself. */
export type NameMap = { readonly [controllerName: string]: string | undefined };

export function mapName(name: string, map: NameMap | undefined): string {
  return (map && Object.hasOwn(map, name) ? map[name] : undefined) ?? name;
}

/** Finds the character's clip for each of the controller's. */
export function findClips<Clip extends ClipInfo>(
  controller: Controller,
  clips: readonly Clip[],
  clipMap: NameMap | undefined,
): Clip[] {
  if (!Array.isArray(clips)) throw new TypeError(mustBe('The clips', 'a list', clips));
  // No state need play a clip that has events, but a misspelt one would silently lose them.
  for (const name of Object.keys(controller.clipEvents ?? {})) findClip(name, clips, clipMap);
  return tablesOf(controller).clipNames.map((name) => findClip<Clip>(name, clips, clipMap));
}

function findClip<Clip extends ClipInfo>(
  name: string,
  clips: readonly Clip[],
  clipMap: NameMap | undefined,
): Clip {
  const ownName = mapName(name, clipMap);
  const clip = clips.find((each) => each.name === ownName);
  if (!clip) {
    const names = clips.map((each) => each.name);
    const origin = ownName === name ? 'A clipMap can rename it.' : `The clipMap gives it for ${quote(name)}.`;
    throw new Error(`${unknownName('clip', ownName, names)} ${origin}`);
  }
  checkNotNegative(`The duration of ${quote(ownName)}`, clip.duration);
  return clip;
}
