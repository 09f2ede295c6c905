import { button, element, setAttribute } from '../../common/dom/element.js';
import type { Pane } from './InspectorContext.js';

/** A row of tabs, and the one pane of theirs that shows. */
export class Tabs<Name extends string> {
  readonly list = element('div', { className: 'tabs', role: 'tablist', 'aria-label': 'Panes' });
  readonly panel = element('div', { className: 'pane', role: 'tabpanel' });
  private readonly names: Name[];

  constructor(
    private readonly panes: Readonly<Record<Name, Pane | null>>,
    public current: Name,
    private readonly onSelect: (name: Name, previous: Name) => void,
  ) {
    this.names = Object.keys(panes) as Name[];
    this.list.append(...this.names.map((name) => button({ role: 'tab' }, () => this.select(name), name)));
    this.list.addEventListener('keydown', (event) => this.press(event));
    this.render();
  }

  get pane(): Pane | null {
    return this.panes[this.current];
  }

  tab(name: Name): HTMLElement {
    return this.list.children[this.names.indexOf(name)] as HTMLElement;
  }

  select(name: Name): void {
    const previous = this.current;
    if (name === previous) return;
    this.current = name;
    this.render();
    this.onSelect(name, previous);
  }

  private render(): void {
    const name = this.current;
    for (const each of this.names) {
      setAttribute(this.tab(each), 'aria-selected', String(each === name));
      this.tab(each).tabIndex = each === name ? 0 : -1;
    }
    this.panel.replaceChildren(...(this.pane ? [this.pane.element] : []));
    setAttribute(this.panel, 'aria-label', name);
  }

  private press(event: KeyboardEvent): void {
    const index = this.names.indexOf(this.current);
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.select(this.names.at(next % this.names.length)!);
    this.tab(this.current).focus();
  }
}
