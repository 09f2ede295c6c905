import { parseController, type Controller } from 'three-animator';
import { parseProfile, type Profile } from 'three-animator/character';
import { decodeText } from '../../../common/text/decodeText.js';
import { messageOf } from '../../../common/validation/messages.js';
import type { CharacterStore } from '../CharacterStore.js';
import { choicesOf, isAutomatic, listChosen } from '../tuning/Tuning.js';
import type { LoadContext } from './LoadRequest.js';
import { confirmReplacement, openController } from './openController.js';

/** More than any profile or controller, so that a huge file is refused without being read whole. */
const MAX_BYTES = 6 * 2 ** 20;
/** The knight's file as version 0.1.0 had it. Profiles that were saved for it are still his. */
const EARLIER_KNIGHT_IDS = ['d7df6617700f2c8f'];

/** Takes a loose JSON file as a profile or, if it has layers, as a controller. Returns a sentence on what happened. */
export async function loadJson(store: CharacterStore, file: File, context: LoadContext): Promise<string> {
  const contents = await readJson(file);
  context.signal.throwIfAborted();
  if (!('layers' in contents)) return applyProfile(store, contents, file.name, context);
  await confirmReplacement(store, context);
  return openController(store, { definition: contents, clipMap: {}, notes: [] }, file.name);
}

/** Replaces all the choices, after asking if that may be a mistake. */
async function applyProfile(
  store: CharacterStore,
  profile: Profile,
  file: string,
  { ask }: LoadContext,
): Promise<string> {
  const { name } = store.character.model;
  const doubt = doubtAbout(profile, store);
  if (doubt) {
    const chosen = listChosen(store.tuning.choices);
    const loss = chosen.length > 0 ? ` It would replace what you have set: ${chosen.join(', ')}.` : '';
    await ask({ title: `Apply "${file}" to ${name}?`, text: doubt + loss, answers: ['Apply it'] });
  }
  store.replaceChoices(`the profile "${file}"`, choicesOf(profile));
  return `Applied "${file}" to ${name}.`;
}

function doubtAbout(profile: Profile, { character, tuning, isKnight }: CharacterStore): string | null {
  const ids = [undefined, character.model.id, ...(isKnight ? EARLIER_KNIGHT_IDS : [])];
  if (!ids.includes(profile.id)) return 'It was made for another file.';
  if (isAutomatic(tuning.choices)) return null;
  if (isAutomatic(profile)) return 'It holds no choices.';
  return profile.id === undefined ? 'It does not say which file it was made for.' : null;
}

async function readJson(file: File): Promise<Profile | Controller> {
  try {
    const text = decodeText(await file.slice(0, MAX_BYTES).arrayBuffer());
    // By its text, so that a syntax error is reported by the right reader.
    return /"layers"\s*:/.test(text) ? parseController(text) : parseProfile(text);
  } catch (cause) {
    throw new Error(`"${file.name}" was not loaded. ${messageOf(cause)}`, { cause });
  }
}
