import { byId, setText } from '../../common/dom/element.js';

/** The loading bar. */
export class LoadingBar {
  private readonly box = byId('progress');
  private readonly label = this.box.querySelector('span')!;
  private readonly bar = this.box.querySelector('progress')!;

  /** `fraction` is from 0 to 1, or null while the size is unknown. */
  show(label: string, fraction: number | null = null): void {
    this.box.hidden = false;
    setText(this.label, label);
    if (fraction === null) this.bar.removeAttribute('value');
    else this.bar.value = fraction;
  }

  hide(): void {
    this.box.hidden = true;
  }
}
