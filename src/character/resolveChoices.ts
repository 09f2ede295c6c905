import { FRAME } from './base/frameNames.js';
import type { CharacterModel } from './model/CharacterModel.js';
import type { Profile } from './base/Profile.js';
import type { RoleClips } from './roles/matchRoles.js';
import { mapRoles } from './base/Role.js';
import type { Study } from './roles/studyModel.js';

export interface Choices {
  roles: RoleClips;
  /** Absent unless the profile names one that exists. */
  maskBone?: string;
  hidden: string[];
  warnings: string[];
}

/** A profile's names on this model. One that it lacks is only a warning, since the file may have changed. */
export function resolveChoices(
  model: CharacterModel,
  { body, roles: automatic }: Study,
  profile: Profile,
): Choices {
  const warnings: string[] = [];
  function isAmong(names: readonly string[], name: string, what: string): boolean {
    if (names.includes(name)) return true;
    warnings.push(`"${model.name}" has no ${what} "${name}", so that choice was ignored.`);
    return false;
  }

  const clipNames = model.clips.map((clip) => clip.name);
  const chosenAttack = profile.roles?.attack;
  const isOtherAttack =
    chosenAttack === null || (clipNames.includes(chosenAttack!) && chosenAttack !== automatic.attack?.name);
  const roles = mapRoles((role) => {
    const name = profile.roles?.[role];
    if (name === null) return undefined;
    if (name !== undefined && isAmong(clipNames, name, 'clip')) return model.clips[clipNames.indexOf(name)];
    // The automatic combo was picked to suit the automatic attack.
    return isOtherAttack && (role === 'attack2' || role === 'attack3') ? undefined : automatic[role];
  });
  const { maskBone, hidden = body.spareParts } = profile;
  return {
    roles,
    maskBone:
      maskBone !== undefined && isAmong([...model.bones, FRAME.body, body.maskBone], maskBone, 'bone')
        ? maskBone
        : undefined,
    hidden: hidden.filter((part) => isAmong(model.parts, part, 'part')),
    warnings,
  };
}
