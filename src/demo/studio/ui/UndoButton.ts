import { messageOf } from '../../../common/validation/messages.js';
import type { CharacterStore } from '../../cast/CharacterStore.js';
import type { Notices } from '../../shell/Notices.js';
import { iconButton } from './fields.js';
import { ICONS } from './icons.js';

/** The one Undo, which stands outside the tabs. Once pressed, it redoes. */
export class UndoButton {
  readonly element = iconButton('Undo', ICONS.undo, () => this.press());

  constructor(
    private readonly store: CharacterStore,
    private readonly notices: Notices,
  ) {}

  refresh(): void {
    const label = this.store.undoLabel;
    Object.assign(this.element, { hidden: !label, ariaLabel: label ?? 'Undo', title: label ?? 'Undo' });
    this.element.classList.toggle('redo', label?.startsWith('Redo') ?? false);
  }

  /** A shortcut asks for one way only, so that pressing it twice does not go there and back. */
  press(way: 'Undo' | 'Redo' | '' = ''): void {
    const label = this.store.undoLabel;
    if (!label?.startsWith(way)) return;
    try {
      this.store.undo();
      // The change may belong to a tab that is not open.
      this.notices.info(`${label.replace(/^(Un|Re)do/, '$1did')}.`);
    } catch (error) {
      this.notices.error(`That change was not made. ${messageOf(error)}`);
    }
  }
}
