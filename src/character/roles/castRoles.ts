import type { Body } from '../body/Body.js';
import type { CharacterModel } from '../model/CharacterModel.js';
import { Casting, type Part, type Performer } from './Casting.js';
import { mapRoles, ROLES, type Role } from '../base/Role.js';
import { studyModel } from './studyModel.js';

/** Metres. */
export const USUAL_HEIGHT = 1.6;

/** The latest casting of each body, so that dragging a hit marker or hiding a part bakes nothing anew. */
const latest = new WeakMap<Body, { inputs: unknown[]; casting: Casting }>();

export function castRoles(self: Performer, donor: CharacterModel | undefined): Record<Role, Part> {
  const inputs = [donor, self.metres, ...ROLES.map((role) => self.roles[role])];
  const kept = latest.get(self.body);
  const isSame = kept?.inputs.every((input, index) => input === inputs[index]);
  const casting = isSame ? kept!.casting : new Casting(self, donor && performerOf(donor));
  latest.set(self.body, { inputs, casting });
  return mapRoles((role) => casting.part(role));
}

function performerOf(donor: CharacterModel): Performer {
  const { body, roles } = studyModel(donor);
  // Its dash keeps its length if the file is in metres, which a person's height shows.
  const own = 1 / body.fit.scale.y;
  return { body, roles, metres: own > 0.5 && own < 3 ? own : USUAL_HEIGHT };
}
