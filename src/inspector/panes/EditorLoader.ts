import { element } from '../../common/dom/element.js';
import { messageOf } from '../../common/validation/messages.js';
import type { Editor } from '../editor/Editor.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext, Pane } from '../ui/InspectorContext.js';

/** The Edit tab. It downloads the editor's code when it is first shown. */
export class EditorLoader implements Pane {
  readonly element = element('div', { className: 'editor-slot' });
  private editor: Editor | null = null;
  private loading: Promise<void> | null = null;
  private disposed = false;

  constructor(private readonly context: InspectorContext) {}

  load(): Promise<void> {
    return (this.loading ??= this.download());
  }

  draw(moment: Moment): void {
    this.editor?.draw(moment);
  }

  hide(): void {
    this.editor?.hide();
  }

  dispose(): void {
    this.disposed = true;
    this.editor?.dispose();
  }

  private async download(): Promise<void> {
    this.element.replaceChildren(element('p', { className: 'note' }, 'Loading the editor…'));
    try {
      const { Editor } = await import('../editor/Editor.js');
      if (this.disposed) return;
      this.editor = new Editor(this.context);
      this.element.replaceChildren(this.editor.element);
      this.context.session.redraw();
    } catch (error) {
      const text = `The editor did not download (${messageOf(error)}). Reload the page to try again.`;
      this.element.replaceChildren(element('p', { className: 'note', role: 'alert' }, text));
    }
  }
}
