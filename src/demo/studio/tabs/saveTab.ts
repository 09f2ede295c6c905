import { pickFiles } from '../../cast/pickFiles.js';
import { AUTOMATIC, isAutomatic, type Choices } from '../../cast/rememberChoices.js';
import { element } from '../../../common/dom/element.js';
import { messageOf } from '../../../common/validation/messages.js';
import { KNIGHT } from '../../shell/ownModels.js';
import { download } from '../../../common/dom/download.js';
import { button, heading, hint, row } from '../ui/fields.js';
import type { Tab, TabContext } from '../ui/Tab.js';
import { donorFileOf, writeCode } from './writeCode.js';

/** The choices as a file, and the character as code. */
export function saveTab(context: TabContext): Tab {
  context.preview.showClip();
  const sections = [profileSection(context), codeSection(context)];
  return {
    content: sections.flatMap(({ content }) => content),
    refresh: () => sections.forEach((section) => section.refresh?.()),
  };
}

function profileSection({ shell, store, choose }: TabContext): Tab {
  function save(): void {
    const { model, profile } = store.character;
    download(`${model.name}.profile.json`, `${JSON.stringify(profile, null, 2)}\n`);
  }
  function load([file]: File[]): void {
    if (!file) return;
    shell.notices.clear();
    shell.waitFor(
      store.loadProfile(file).then(
        (summary) => store.announce(summary),
        (error: unknown) => shell.notices.error(messageOf(error)),
      ),
    );
  }
  let cleared: Choices | null = null;
  const reset = button('', () => {
    const restored = cleared;
    cleared = restored ? null : store.choices;
    choose(restored ?? AUTOMATIC);
  });
  const open = button('Load profile', () => pickFiles({ accept: '.json' }, load));
  return {
    content: [
      heading('Profile'),
      hint('Your choices carry into every scene, and this browser remembers them for this file.'),
      row(button('Save profile', save), open, reset),
    ],
    refresh() {
      reset.textContent = cleared ? 'Undo' : 'Reset';
      reset.disabled = !cleared && isAutomatic(store.choices);
    },
  };
}

function codeSection({ shell, store }: TabContext): Tab {
  const code = element('textarea', { readOnly: true, wrap: 'off', spellcheck: false, ariaLabel: 'Code' });
  const needs = hint('');
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code.value);
      shell.notices.info('The code is on the clipboard.');
    } catch {
      code.focus();
      code.select();
      shell.notices.info('The browser would not copy the code. It is selected, for you to copy.');
    }
  }
  return {
    content: [heading('Code'), needs, button('Copy as code', () => void copy(), 'primary'), code],
    refresh() {
      const { character, isKnight } = store;
      code.value = writeCode(character, isKnight);
      const knightFile = isKnight ? character.model.files[0] : donorFileOf(character);
      const link = knightFile && element('a', { href: KNIGHT.url, download: knightFile }, knightFile);
      needs.replaceChildren('TypeScript that plays this character with the library. Put its files beside it');
      needs.append(...(link ? [', with ', link] : []), '.');
    },
  };
}
