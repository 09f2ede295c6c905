import type { AnimationClip } from 'three';
import type { Body } from '../body/Body.js';
import { measureBody } from '../body/measureBody.js';
import type { CharacterModel } from '../model/CharacterModel.js';
import { seamDegrees, trimLateStart } from '../motion/loops.js';
import { removeTravel } from '../motion/removeTravel.js';
import { matchRoles, type RoleClips } from './matchRoles.js';

/** What follows from a model alone, whatever is chosen for it. */
export interface Study {
  body: Body;
  /** The clips that the roles get by name, as authored. */
  roles: RoleClips;
  /** Every clip, with a late start trimmed and a travelling loop in place. */
  clips: AnimationClip[];
}

/** A clip that ends within this many degrees of its first pose is meant to loop. */
const LOOP_SEAM = 25;

const studies = new WeakMap<CharacterModel, Study>();

export function studyModel(model: CharacterModel): Study {
  let study = studies.get(model);
  if (!study) {
    const body = measureBody(model.scene, (isHumanoid) => matchRoles(model.clips, isHumanoid).idle);
    const clips = model.clips
      .map(trimLateStart)
      .map((clip) =>
        body.feet.length > 0 && seamDegrees(clip) < LOOP_SEAM ? removeTravel(body, clip, true).clip : clip,
      );
    study = { body, clips, roles: matchRoles(model.clips, body.humanoid !== undefined) };
    studies.set(model, study);
  }
  return study;
}
