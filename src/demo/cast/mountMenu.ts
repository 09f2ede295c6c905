import { createIcon } from '../shell/createIcon.js';
import { element } from '../../common/dom/element.js';
import type { Shell } from '../shell/Shell.js';
import type { LoadQueue } from './LoadQueue.js';
import type { CharacterStore } from './CharacterStore.js';
import { loadStore } from './loadStore.js';
import { requestForFiles } from './LoadRequest.js';
import { pickFiles } from './pickFiles.js';

const PERSON = 'M10 2.5a3.2 3.2 0 1 0 0 6.4a3.2 3.2 0 0 0 0-6.4M3.5 17.5q0-5.5 6.5-5.5t6.5 5.5z';
const HINT = 'Drop a .glb, .gltf or .vrm on the page, or its folder or zip. It never leaves this device.';

/** The navigation bar's Character button, and the menu that it opens. */
export function mountMenu(shell: Shell, queue: LoadQueue): void {
  const menu = element('div', { id: 'cast-menu', className: 'panel', popover: 'auto' });
  const action = (className: string, label: string, onclick: () => void) =>
    element('button', { className: `button ${className}`, onclick }, label);
  function load(files: File[]): void {
    menu.hidePopover();
    queue.load(requestForFiles(files));
  }

  const input = element('input', { id: 'cast-files', type: 'file', multiple: true });
  input.onchange = () => {
    if (input.files!.length > 0) load([...input.files!]);
    // Otherwise choosing the same file again would be no change.
    input.value = '';
  };
  const name = element('h2');
  const notes = element('ul', { className: 'cast-notes' });
  const backToKnight = action('', 'Back to the knight', () => {
    menu.hidePopover();
    queue.showKnight();
  });
  const tune = element('a', { className: 'button', href: '#/studio' }, 'Tune in the studio');
  tune.onclick = () => menu.hidePopover();
  menu.append(
    element('span', { className: 'label' }, 'Play as anyone'),
    element('p', {}, HINT),
    element('label', { className: 'button primary' }, 'Choose files', input),
    action('', 'Choose a folder', () => pickFiles({ webkitdirectory: true }, load)),
    element('hr'),
    element('span', { className: 'label' }, 'Playing as'),
    name,
    notes,
    tune,
    backToKnight,
  );

  function fill(store?: CharacterStore): void {
    name.textContent = shell.character?.name ?? '';
    notes.replaceChildren(
      ...(store?.character.warnings ?? []).map((warning) => element('li', { className: 'warning' }, warning)),
      ...(store?.borrowing ?? []).map((sentence) => element('li', {}, sentence)),
    );
    backToKnight.hidden = store?.isPlainKnight ?? true;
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
