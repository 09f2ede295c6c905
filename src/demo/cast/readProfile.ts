import { parseProfile, type Profile } from 'three-animator/character';
import { messageOf } from '../../common/validation/messages.js';

/** More than any profile, so that a huge file is refused without being read whole. */
const MAX_BYTES = 2 ** 22;

export async function readProfile(file: File): Promise<Profile> {
  try {
    return parseProfile(await file.slice(0, MAX_BYTES).text());
  } catch (cause) {
    throw new Error(`"${file.name}" was not loaded. ${messageOf(cause)}`, { cause });
  }
}
