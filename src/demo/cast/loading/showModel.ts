import type { Character, CharacterModel, Profile } from 'three-animator/character';
import { messageOf } from '../../../common/validation/messages.js';
import type { CharacterStore } from '../CharacterStore.js';
import type { LoadedModel } from '../LoadedModel.js';
import { choicesOf, isAutomatic } from '../tuning/Tuning.js';

/** Plays as a model that has just loaded, with the tuning that belongs to it. Returns sentences on what happened. */
export function showModel(store: CharacterStore, loaded: LoadedModel, label: string): string[] {
  const before = store.character;
  const { model } = loaded;
  const { outcome } = model;
  try {
    // A repeat changes nothing, so it must not use up the Undo.
    if (outcome !== 'repeat') store.show(loaded, `loading ${label}`);
  } catch (cause) {
    throw new Error(`"${model.files.at(-1)}" cannot be played. ${messageOf(cause)}`, { cause });
  }
  const earlier = outcome === 'character' || outcome === 'reexport' ? store.inheritTuning() : null;
  return [
    describeOutcome(model, before.model),
    earlier && `It keeps the tuning of the earlier file "${earlier}".`,
    model.profile && model.profile !== before.model.profile && adoptProfile(store, model.profile),
    outcome !== 'character' && describeHit(store, before),
    ...(outcome === 'repeat' ? newWarnings(model, before) : []),
  ].filter((sentence) => typeof sentence === 'string');
}

function newWarnings({ warnings }: CharacterModel, before: Character): string[] {
  return warnings.filter((warning) => !before.warnings.includes(warning));
}

function describeOutcome(model: CharacterModel, before: CharacterModel): string {
  const count = (amount: number, noun: string) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;
  const supplied = before.missingPictures.length - model.missingPictures.length;
  return {
    character: `Now playing as ${model.name}.`,
    reexport: `Now playing as the new export of ${model.name}.`,
    clips: `Added ${count(model.clips.length - before.clips.length, 'clip')} to ${model.name}.`,
    pictures: `Added ${count(supplied, 'picture')} to ${model.name}.`,
    repeat: `${model.name} already has what those files hold.`,
  }[model.outcome];
}

/** The profile in a folder or zip comes with every load, so it must not undo later tuning. */
function adoptProfile(store: CharacterStore, profile: Profile): string {
  if (!isAutomatic(store.tuning.choices))
    return 'It keeps its remembered choices, not the profile that came with it.';
  store.replaceChoices('the profile that came with it', choicesOf(profile));
  return 'Applied the profile that came with it.';
}

function describeHit({ character, tuning }: CharacterStore, before: Character): string | null {
  const { attack } = character.roles;
  const isPlacedOn = (clip: string | null) => tuning.hits.some((hit) => hit.attack === clip);
  if (attack === before.roles.attack || isPlacedOn(attack) || !isPlacedOn(before.roles.attack)) return null;
  const now = attack === null ? 'borrowed' : `"${attack}"`;
  return `The attack is now ${now}, so the hit is at its suggested ${character.hit.toFixed(2)}. The one that you placed stays with the old attack.`;
}
