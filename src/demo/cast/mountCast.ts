import { messageOf } from '../../common/validation/messages.js';
import type { Shell } from '../shell/Shell.js';
import { Arrivals } from './Arrivals.js';
import './cast.css';
import { knightHasChoices } from './choiceKeys.js';
import { loadCast } from './loadCast.js';
import { mountMenu } from './mountMenu.js';
import { offerOfAddress, offerOfFiles } from './Offer.js';
import { watchDrops } from './watchDrops.js';

/** Lets a character in by drop, picker or address, in every scene. */
export function mountCast(shell: Shell): void {
  const arrivals = new Arrivals(shell);
  mountMenu(shell, arrivals);
  watchDrops((files) => arrivals.bring(offerOfFiles(files)));
  if (shell.flags.model !== null) arrivals.bring(offerOfAddress(shell.flags.model));
  else if (knightHasChoices())
    shell.waitFor(loadCast(shell).catch((error: unknown) => shell.notices.error(messageOf(error))));
}
