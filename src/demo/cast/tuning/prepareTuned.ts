import {
  prepareCharacter,
  type Character,
  type CharacterModel,
  type Profile,
} from 'three-animator/character';
import type { PlacedHit, Tuning } from './Tuning.js';

/** The knight's own swing was made to land at its middle. */
const KNIGHT_HIT = 0.5;

/**
 * Prepares a model with its choices, and with the hit that was placed on the attack that it then has.
 * A profile's hit that belongs to no attack yet is given to this one, in the `hits` that come back.
 */
export function prepareTuned(
  model: CharacterModel,
  knight: CharacterModel,
  { choices, hits }: Pick<Tuning, 'choices' | 'hits'>,
): { character: Character; hits: readonly PlacedHit[] } {
  function prepare(profile: Profile): Character {
    if (model.id !== knight.id) return prepareCharacter(model, { donor: knight, profile });
    const hit = profile.hit ?? (profile.roles?.attack === undefined ? KNIGHT_HIT : undefined);
    return prepareCharacter(model, { height: 'own', profile: { ...profile, hit } });
  }
  const character = prepare(choices);
  const { attack } = character.roles;
  // The profile may name an attack whose file of clips has not been dropped yet.
  const placed =
    hits.length === 0 && choices.hit !== undefined
      ? [{ attack: choices.roles?.attack ?? attack, at: choices.hit }]
      : hits;
  const hit = placed.find((each) => each.attack === attack)?.at;
  return { character: hit === choices.hit ? character : prepare({ ...choices, hit }), hits: placed };
}
