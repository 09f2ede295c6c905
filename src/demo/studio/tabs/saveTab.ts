import { download } from '../../../common/dom/download.js';
import { element } from '../../../common/dom/element.js';
import { fileInput } from '../../../common/dom/fileInput.js';
import { messageOf } from '../../../common/validation/messages.js';
import { loadQueueOf } from '../../cast/page/LoadQueue.js';
import { isAutomatic } from '../../cast/tuning/Tuning.js';
import { writeHero } from '../starter/writeHero.js';
import { fileButton, heading, hint, row, textButton } from '../ui/fields.js';
import { joinSections, type Tab, type TabContext } from './Tab.js';

/** The choices as a file, and the character as an app or as code. */
export function saveTab(context: TabContext): Tab {
  context.preview.showClip();
  return joinSections(profileSection(context), appSection(context), codeSection(context));
}

function profileSection({ shell, store, change }: TabContext): Tab {
  function save(): void {
    const { model, profile } = store.character;
    download(`${model.name}.profile.json`, `${JSON.stringify(profile, null, 2)}\n`);
  }
  const picker = fileInput({ accept: '.json,application/json' }, (jsonFiles) =>
    loadQueueOf(shell).load({ label: jsonFiles[0].name, source: null, jsonFiles }),
  );
  const reset = textButton('Reset', () => change(() => store.replaceChoices('the reset', {})));
  return {
    content: [
      heading('Profile'),
      hint('Your choices carry into every scene, and this browser remembers them for this file.'),
      row(textButton('Save profile', save), fileButton('Load profile', picker), reset),
    ],
    refresh: () => (reset.disabled = isAutomatic(store.tuning.choices)),
  };
}

function appSection({ shell, store }: TabContext): Tab {
  async function save(): Promise<void> {
    const [{ name }, hero] = [store.character.model, writeHero(store)];
    start.disabled = true;
    try {
      const { packStarterApp } = await import('../starter/packStarterApp.js');
      download(`${name}-starter.zip`, await packStarterApp(hero), 'application/zip');
    } catch (error) {
      shell.notices.error(`The starter app was not made. ${messageOf(error)}`);
    }
    start.disabled = false;
  }
  const start = textButton('Download a starter app', () => shell.waitFor(save()), 'primary');
  const text =
    'A Vite project with this character, its tuning and its controller. Unzip it, and run npm install and npm start.';
  return { content: [heading('Starter app'), hint(text), start] };
}

function codeSection({ shell, store }: TabContext): Tab {
  const code = element('textarea', { readOnly: true, wrap: 'off', spellcheck: false, ariaLabel: 'Code' });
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
  const text =
    "The app's src/hero.ts, for a project of your own. Copy the app's public/character folder with it.";
  return {
    content: [heading('Code'), hint(text), textButton('Copy as code', () => void copy()), code],
    refresh: () => (code.value = writeHero(store).code),
  };
}
