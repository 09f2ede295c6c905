import { setAttribute, svg } from '../../../common/dom/element.js';
import { isWithin, nameInLayer } from '../../analysis/outlineLayers.js';
import { nodeFor, type GroupGraph } from '../model/groupGraph.js';
import type { LayerInspection } from '../state/EditorContext.js';

const BAR_INSET = 8;

/** Shows playback on the editor's graph: the states' weights, their places in their clips and the running fade. */
export class PlaybackLights {
  /** The bars move on every frame. In a layer of their own, they do not make the browser paint the graph again. */
  readonly bars = svg('path');
  readonly element = svg('svg', { class: 'bars', 'aria-hidden': 'true' }, this.bars);

  constructor(private readonly drawing: SVGGElement) {}

  show(layer: LayerInspection | undefined, { nodes, edges }: GroupGraph, group: string): void {
    const playheads = layer?.playheads ?? [];
    const bars = playheads.flatMap(({ path, at, clips }) => {
      const node = nodes.get(nodeFor(nameInLayer(path), group));
      if (!node?.state || clips.length === 0) return [];
      return `M${node.x + BAR_INSET} ${node.y + node.height - 4}h${(at * (node.width - 2 * BAR_INSET)).toFixed(1)}`;
    });
    setAttribute(this.bars, 'd', bars.join(''));

    for (const node of this.drawing.querySelectorAll<SVGElement>('.node:not(.special)')) {
      const path = `${layer?.name}.${node.dataset.node}`;
      const own = playheads.filter((playhead) => isWithin(playhead.path, path));
      if (own.length === 0 && !node.hasAttribute('data-lit')) continue;
      setAttribute(node, 'data-lit', own.length > 0);
      setAttribute(node, 'aria-current', layer !== undefined && isWithin(layer.path, path));
      setAttribute(
        node.querySelector('.glow')!,
        'opacity',
        own.reduce((sum, { weight }) => sum + weight, 0).toFixed(2),
      );
    }
    for (const arrow of this.drawing.querySelectorAll<SVGElement>('.edge[data-edge]')) {
      setAttribute(
        arrow,
        'data-running',
        edges[Number(arrow.dataset.edge)].index === layer?.transition?.index,
      );
    }
  }
}
