import { element } from '../common/dom/element.js';
import { iconButton } from './ui/iconButton.js';

/** One message at a time, until it is dismissed or the next action clears it. */
export class Notice {
  readonly element = element('div', { className: 'notice' });

  error(text: string): void {
    this.show('alert', text);
  }

  /** With no text, it only clears. */
  info(text = ''): void {
    this.show('status', text);
  }

  private show(role: string, text: string): void {
    if (!text) return this.element.replaceChildren();
    this.element.replaceChildren(
      element('p', { role }, text),
      iconButton('close', 'Dismiss', () => this.info()),
    );
  }
}
