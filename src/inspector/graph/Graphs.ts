import { element } from '../../common/dom/element.js';
import type { Setup } from '../analysis/Setup.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext, Pane } from '../ui/InspectorContext.js';
import { stateColors } from '../ui/theme.js';
import { diagramOf } from './diagramOf.js';
import { LayerGraph } from './LayerGraph.js';

/** Pixels to lay out for, where the graphs have less or are hidden. */
const MIN_SPACE = { width: 380, height: 260 };

/** The graph of every layer. */
export class Graphs implements Pane {
  readonly element = element('div', { className: 'graphs' });
  private graphs: LayerGraph[] = [];
  private setup: Setup | null = null;
  private shape = '';

  constructor(private readonly context: InspectorContext) {
    this.element.addEventListener('click', ({ target }) =>
      this.feature((target as Element).closest('.layer')),
    );
  }

  draw({ setup, inspection }: Moment): void {
    if (setup !== this.setup) this.build(setup);
    this.graphs.forEach((graph, i) => graph.draw(inspection.layers[i]));
  }

  dispose(): void {
    for (const graph of this.graphs) graph.dispose();
  }

  /** A short window has room for one layer's graph, and the style sheet shows this one. */
  private feature(layer: Element | null): void {
    if (!layer) return;
    for (const { element } of this.graphs) element.classList.toggle('featured', element === layer);
  }

  private build(setup: Setup): void {
    const { layers } = setup;
    const diagrams = layers.map(diagramOf);
    const shape = JSON.stringify(diagrams);
    if (shape !== this.shape) {
      const space = {
        width: Math.max(this.element.clientWidth, MIN_SPACE.width),
        height: Math.max(this.element.clientHeight, MIN_SPACE.height) / Math.sqrt(layers.length),
      };
      this.dispose();
      this.graphs = diagrams.map(
        (diagram, i) => new LayerGraph(layers[i].name, diagram, space, this.context),
      );
      this.element.style.setProperty('--layers', String(layers.length));
      const sizes = layers.map(({ states }) => states.length);
      this.feature(this.graphs[sizes.indexOf(Math.max(...sizes))].element);
      this.element.replaceChildren(...this.graphs.map((graph) => graph.element));
    }
    const colorOf = stateColors(layers);
    this.graphs.forEach(({ drawing }, i) => drawing.describe(layers[i], colorOf));
    this.setup = setup;
    this.shape = shape;
  }
}
