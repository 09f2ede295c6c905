import { messageOf } from '../../common/validation/messages.js';
import type { Shell } from '../shell/Shell.js';
import type { CharacterStore } from './CharacterStore.js';

let loading: Promise<CharacterStore> | null = null;

/** The page's one character store. Its code, and the loader's, is downloaded when first asked for. */
export function loadStore(shell: Shell): Promise<CharacterStore> {
  loading ??= import('./CharacterStore.js')
    .then((module) => module.CharacterStore.create(shell))
    .catch((cause: unknown) => {
      loading = null;
      throw new Error(
        `The character loader did not download (${messageOf(cause)}). Reload the page to try again.`,
        { cause },
      );
    });
  return loading;
}
