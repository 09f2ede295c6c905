import { FRAME } from './base/frameNames.js';
import type { Profile } from './base/Profile.js';
import { mapRoles } from './base/Role.js';
import type { OwnClips } from './clipNames/matchRoles.js';
import type { CharacterModel } from './model/CharacterModel.js';
import type { ModelAnalysis } from './roles/analyzeModel.js';

export interface Choices {
  roles: OwnClips;
  /** Absent unless the profile names one that exists. */
  maskBone?: string;
  hidden: string[];
  warnings: string[];
}

/** A profile's names on this model. One that it lacks is only a warning, since the file may have changed. */
export function resolveChoices(
  model: CharacterModel,
  { rig, candidates, roles: automatic, refusals }: ModelAnalysis,
  profile: Profile,
): Choices {
  const warnings = [...refusals]
    .filter(([role]) => profile.roles?.[role] === undefined)
    .map(([, why]) => why);
  function isUsable(name: string, what: string, exists: boolean): boolean {
    if (!exists) warnings.push(`"${model.name}" has no ${what} "${name}", so that choice was ignored.`);
    return exists;
  }

  const clips = new Map(candidates.map((clip) => [clip.name, clip]));
  const chosenAttack = profile.roles?.attack;
  const isOtherAttack =
    chosenAttack === null || (clips.has(chosenAttack!) && chosenAttack !== automatic.attack?.name);
  const roles = mapRoles((role) => {
    const name = profile.roles?.[role];
    if (name === null) return undefined;
    if (name !== undefined && isUsable(name, 'clip', clips.has(name))) return clips.get(name);
    // The automatic combo was picked to suit the automatic attack.
    return isOtherAttack && (role === 'attack2' || role === 'attack3') ? undefined : automatic[role];
  });
  for (const name of Object.values(profile.bones ?? {})) {
    if (name) isUsable(name, 'bone', rig.sampler.node(name) !== undefined);
  }
  const { maskBone, hidden = rig.spareParts } = profile;
  const masks = [...model.bones, FRAME.body, rig.maskBone];
  return {
    roles,
    maskBone:
      maskBone !== undefined && isUsable(maskBone, 'bone', masks.includes(maskBone)) ? maskBone : undefined,
    hidden: hidden.filter((part) => isUsable(part, 'part', model.parts.includes(part))),
    warnings,
  };
}
