import { button, byId, element } from '../../common/dom/element.js';

const INFO_MILLISECONDS = 9000;

/** A way out of an error, offered as a button beside it. */
interface Remedy {
  readonly label: string;
  run(): void;
}

/** Messages over the scene. An error stays until it is dismissed or the scene is left. News leaves by itself. */
export class Notices {
  private readonly alert = byId('alert');
  private readonly status = byId('status');
  private timer = 0;

  /** The error now showing, if any. */
  get errorText(): string | undefined {
    return this.alert.querySelector('p')?.textContent;
  }

  error(text: string, remedy?: Remedy): void {
    const buttons = remedy ? [button({ className: 'button small' }, () => remedy.run(), remedy.label)] : [];
    show(this.alert, text, ...buttons);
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

  clearError(): void {
    this.alert.replaceChildren();
  }

  clear(): void {
    this.clearError();
    this.status.replaceChildren();
  }
}

function show(box: HTMLElement, text: string, ...buttons: HTMLElement[]): void {
  box.replaceChildren(
    element('div', {}, element('p', {}, text), ...buttons),
    button({ className: 'dismiss', ariaLabel: 'Dismiss' }, () => box.replaceChildren()),
  );
}
