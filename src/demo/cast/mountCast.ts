import { messageOf } from '../../common/validation/messages.js';
import type { Shell } from '../shell/Shell.js';
import { LoadQueue } from './LoadQueue.js';
import './cast.css';
import { knightHasChoices } from './choiceKeys.js';
import { loadStore } from './loadStore.js';
import { mountMenu } from './mountMenu.js';
import { requestForAddress, requestForFiles } from './LoadRequest.js';
import { watchDrops } from './watchDrops.js';

/** Lets a character in by drop, picker or address, in every scene. */
export function mountCast(shell: Shell): void {
  const queue = new LoadQueue(shell);
  mountMenu(shell, queue);
  watchDrops((files) => queue.load(requestForFiles(files)));
  if (shell.flags.model !== null) queue.load(requestForAddress(shell.flags.model));
  else if (knightHasChoices())
    shell.waitFor(loadStore(shell).catch((error: unknown) => shell.notices.error(messageOf(error))));
}
