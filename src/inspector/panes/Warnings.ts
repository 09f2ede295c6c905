import { button, element } from '../../common/dom/element.js';
import { findWarnings, type Warning } from '../analysis/findWarnings.js';
import type { Setup } from '../analysis/Setup.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext, Pane } from '../ui/InspectorContext.js';

const ALL_CLEAR =
  'Nothing to warn of. Every state can be reached and left, every transition can win, every parameter is read and every track binds.';

export class Warnings implements Pane {
  readonly element = element('div', { className: 'warnings scroll' });
  count = 0;
  private setup: Setup | null = null;

  constructor(private readonly context: InspectorContext) {}

  draw({ setup }: Moment): void {
    if (setup === this.setup) return;
    this.setup = setup;
    const lines = findWarnings(setup).map((warning) => this.createLine(warning));
    this.count = lines.length;
    this.element.replaceChildren(
      ...(lines.length > 0 ? lines : [element('p', { className: 'note' }, ALL_CLEAR)]),
    );
  }

  private createLine({ kind, text, path }: Warning): HTMLElement {
    const content = [element('b', {}, kind), ' ', text];
    if (path === undefined) return element('div', { className: 'warning' }, ...content);
    return button({ className: 'warning' }, () => this.context.explain(path), ...content);
  }
}
