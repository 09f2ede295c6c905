import { messageOf } from '../../common/validation/messages.js';
import type { Shell } from '../shell/Shell.js';
import { requestForAddress, requestForFiles } from './loading/LoadRequest.js';
import { loadStore } from './loadStore.js';
import './page/cast.css';
import { loadQueueOf } from './page/LoadQueue.js';
import { mountMenu } from './page/mountMenu.js';
import { watchDrops } from './page/watchDrops.js';
import { knightHasChoices } from './tuning/storageKeys.js';

/** Lets a character in by drop, picker or address, in every scene. */
export function mountCast(shell: Shell): void {
  const queue = loadQueueOf(shell);
  mountMenu(shell, queue);
  watchDrops((files) => queue.load(requestForFiles(files)));
  if (shell.flags.model !== null) queue.load(requestForAddress(shell.flags.model));
  else if (knightHasChoices())
    shell.waitFor(loadStore(shell).catch((error: unknown) => shell.notices.error(messageOf(error))));
}
