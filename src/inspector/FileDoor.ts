import { messageOf } from '../common/validation/messages.js';
import type { Notice } from './Notice.js';
import { readText } from './session/readText.js';
import type { Session } from './session/Session.js';
import { element } from '../common/dom/element.js';

/** Takes in a controller or a recording, chosen or dropped. */
export class FileDoor {
  readonly input = element('input', { type: 'file', accept: '.json,application/json', hidden: true });

  constructor(
    private readonly root: HTMLElement,
    private readonly session: Session,
    private readonly notice: Notice,
  ) {
    this.input.addEventListener('change', () => {
      void this.take([...this.input.files!]);
      // The same file may come again, edited.
      this.input.value = '';
    });
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      root.addEventListener(type, (event) => this.drag(event));
    }
  }

  private drag(event: DragEvent): void {
    const { type, dataTransfer } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // The page may take drops of its own.
    event.stopPropagation();
    this.root.classList.toggle('dropping', type === 'dragenter' || type === 'dragover');
    if (type === 'drop') void this.take([...dataTransfer.files]);
  }

  private async take(files: readonly File[]): Promise<void> {
    const [file] = files;
    if (files.length > 1)
      return this.notice.error(`Give the inspector one file at a time, not ${files.length}.`);
    if (!file) return;
    try {
      const text = await readText(file);
      // Closed meanwhile, it would hold the animator with no way to resume.
      if (!this.root.checkVisibility()) return;
      const kind = this.session.open(file.name, text);
      this.notice.info(kind === 'controller' ? `Playing ${file.name}. Revert, under Tune, goes back.` : '');
    } catch (error) {
      this.notice.error(`${file.name} was not opened, and nothing has changed. ${messageOf(error)}`);
    }
  }
}
