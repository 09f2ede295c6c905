import type { Character } from 'three-animator/character';
import { element } from '../shell/element.js';
import { describeBorrowing } from './describeBorrowing.js';

/** List items for a character's warnings and for what it borrows. */
export function createNotes({ warnings, borrowed }: Character): HTMLLIElement[] {
  return [
    ...warnings.map((warning) => element('li', { className: 'warning' }, warning)),
    ...describeBorrowing(borrowed).map((sentence) => element('li', {}, sentence)),
  ];
}
