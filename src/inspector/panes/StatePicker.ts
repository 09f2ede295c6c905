import { element } from '../../common/dom/element.js';
import type { Setup } from '../analysis/Setup.js';
import type { InspectorContext } from '../ui/InspectorContext.js';

/** Selects a state without the graph, which a small screen hides. */
export class StatePicker {
  readonly element = element('select', { 'aria-label': 'State' });
  private paths = '';

  /** `blank` names the choice of no state, if there is one. */
  constructor(
    context: InspectorContext,
    private readonly blank?: string,
  ) {
    this.element.addEventListener('change', () => context.select(this.element.value || null));
  }

  draw({ layers }: Setup, selected: string | null): void {
    const paths = layers.flatMap(({ states }) => states.map(({ path }) => path));
    if (paths.join() !== this.paths) {
      this.paths = paths.join();
      const options = paths.map((path) => new Option(path, path));
      this.element.replaceChildren(...(this.blank ? [new Option(this.blank, '')] : []), ...options);
    }
    if (this.element.value !== (selected ?? '')) this.element.value = selected ?? '';
  }
}
