import { messageOf } from '../../common/validation/messages.js';
import type { Shell } from '../shell/Shell.js';
import type { Cast } from './Cast.js';

let loading: Promise<Cast> | null = null;

/** The page's one cast. Its code, and the loader's, is downloaded when first asked for. */
export function loadCast(shell: Shell): Promise<Cast> {
  loading ??= import('./Cast.js')
    .then((module) => module.Cast.create(shell))
    .catch((cause: unknown) => {
      loading = null;
      throw new Error(
        `The character loader did not download (${messageOf(cause)}). Reload the page to try again.`,
        { cause },
      );
    });
  return loading;
}
