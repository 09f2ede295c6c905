import { byId, element } from '../../common/dom/element.js';

const INFO_MILLISECONDS = 9000;

/** Messages over the stage. An error stays until it is dismissed or replaced; news leaves by itself. */
export class Notices {
  private readonly alert = byId('alert');
  private readonly status = byId('status');
  private timer = 0;

  error(text: string): void {
    show(this.alert, text);
  }

  info(text: string): void {
    show(this.status, text);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.status.replaceChildren(), INFO_MILLISECONDS);
  }

  /** Adds to the news now showing, so that one problem does not hide another. */
  warn(text: string): void {
    this.info(`${this.status.textContent}\n${text}`.trim());
  }

  clear(): void {
    this.alert.replaceChildren();
    this.status.replaceChildren();
  }
}

function show(box: HTMLElement, text: string): void {
  const onclick = () => box.replaceChildren();
  box.replaceChildren(element('p', {}, text), element('button', { ariaLabel: 'Dismiss', onclick }));
}
