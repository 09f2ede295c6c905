import { button, element } from '../../../common/dom/element.js';
import { fileInput } from '../../../common/dom/fileInput.js';
import { createIcon } from '../../shell/createIcon.js';
import type { Shell } from '../../shell/Shell.js';
import type { CharacterStore } from '../CharacterStore.js';
import { requestForFiles } from '../loading/LoadRequest.js';
import { loadStore } from '../loadStore.js';
import type { LoadQueue } from './LoadQueue.js';

const PERSON = 'M10 2.5a3.2 3.2 0 1 0 0 6.4a3.2 3.2 0 0 0 0-6.4M3.5 17.5q0-5.5 6.5-5.5t6.5 5.5z';
const HINT =
  'a glTF, FBX or VRM character with any clips, or its folder or zip. It never leaves this device.';

/** The navigation bar's Character button, and the menu that it opens. */
export function mountMenu(shell: Shell, queue: LoadQueue): void {
  const menu = element('div', { id: 'cast-menu', className: 'panel', popover: 'auto' });
  function load(files: File[]): void {
    menu.hidePopover();
    queue.load(requestForFiles(files));
  }
  function action(label: string, change: (store: CharacterStore) => void): HTMLButtonElement {
    const onclick = () => {
      menu.hidePopover();
      queue.interrupt(change);
    };
    return button({ className: 'button' }, onclick, label);
  }

  const name = element('h2');
  const notes = element('ul', { className: 'cast-notes' });
  const undo = action('', (store) => store.undo());
  undo.classList.add('undo');
  const backToKnight = action('Back to the knight', (store) =>
    store.show(store.knight, 'going back to the knight'),
  );
  const tune = element('a', { className: 'button', href: '#/studio' }, 'Tune in the studio');
  tune.onclick = () => menu.hidePopover();
  const files = fileInput({ id: 'cast-files', multiple: true }, load);
  const folder = fileInput({ webkitdirectory: true }, load);
  menu.append(
    element('span', { className: 'label' }, 'Play as anyone'),
    element('p', {}, 'Choose ', element('span', { className: 'for-keys' }, 'or drop '), HINT),
    element('label', { className: 'button primary' }, 'Choose files', files),
    element('label', { className: 'button' }, 'Choose a folder', folder),
    element('hr'),
    element('span', { className: 'label' }, 'Playing as'),
    name,
    tune,
    backToKnight,
    undo,
    notes,
  );

  function fill(store?: CharacterStore): void {
    name.textContent = shell.character?.name ?? '';
    notes.replaceChildren(
      ...(store?.character.warnings ?? []).map((warning) => element('li', { className: 'warning' }, warning)),
      ...(store?.character.borrowing ?? []).map((sentence) => element('li', {}, sentence)),
    );
    backToKnight.hidden = !store || store.loaded === store.knight;
    undo.textContent = store?.undoLabel ?? '';
    undo.hidden = undo.textContent === '';
  }
  menu.onbeforetoggle = ({ newState }) => {
    if (newState !== 'open') return;
    fill();
    // A failed download is reported by the load that needs it.
    loadStore(shell).then(fill, () => {});
  };
  // The game takes Escape before the browser can close the menu with it.
  addEventListener('keydown', ({ code }) => code === 'Escape' && menu.hidePopover(), { capture: true });

  const opener = element(
    'button',
    { className: 'button small', ariaLabel: 'Character', popoverTargetElement: menu },
    createIcon(PERSON),
    element('span', { className: 'wide' }, 'Character'),
  );
  opener.title = 'Play as your own character';
  shell.tools.append(opener, menu);
}
