import type { ControllerDefinition, StateDefinition } from 'three-animator';
import type { Character } from 'three-animator/character';
import { looseName } from '../../cast/looseName.js';
import type { StudioController } from '../../cast/tuning/Tuning.js';

/** The character's clip for one name in a controller. */
export interface ClipAssignment {
  readonly name: string;
  /** Null plays as empty. */
  readonly clip: string | null;
  /** The name is a role's, or a clip's own, so it needs no entry in a clip map. */
  readonly isExact: boolean;
}

/** Gives each name that the controller plays the clip picked for it, or else the one of that name or nearly. */
export function assignClips(
  { definition, clipMap }: StudioController,
  character: Character,
): ClipAssignment[] {
  const own = character.clips.map(({ name }) => name);
  const exact = new Map([...own.map((name) => [name, name] as const), ...Object.entries(character.clipMap)]);
  const near = new Map([...exact].map(([name, clip]) => [looseName(name), clip]));
  const picks = new Map(Object.entries(clipMap));
  return listClipNames(definition).map((name) => {
    const picked = picks.get(name);
    // A picked clip is missing until its file is dropped again.
    if (picked === null || own.includes(picked!)) return { name, clip: picked!, isExact: false };
    return { name, clip: exact.get(name) ?? near.get(looseName(name)) ?? null, isExact: exact.has(name) };
  });
}

/** The entries that a controller needs beyond the character's own clip map. */
export function clipMapOf(assignments: readonly ClipAssignment[]): Record<string, string | null> {
  return Object.fromEntries(
    assignments.filter(({ isExact }) => !isExact).map(({ name, clip }) => [name, clip]),
  );
}

export function listClipNames({ layers }: ControllerDefinition): string[] {
  const names = layers.flatMap((layer) =>
    [...namesIn({ states: layer.states }), layer.reference ?? []].flat(),
  );
  return [...new Set(names)];
}

function namesIn({ clip, blend, states = {} }: Pick<StateDefinition, 'clip' | 'blend' | 'states'>): string[] {
  const own = typeof clip === 'object' ? clip.random : (clip ?? []);
  return [own, ...[...(blend?.children ?? []), ...Object.values(states)].map(namesIn)].flat();
}
