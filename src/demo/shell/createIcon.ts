import { svg } from '../../common/dom/element.js';

/** A line drawing from path data on a grid of 20 by 20. */
export function createIcon(path: string): SVGSVGElement {
  return svg('svg', { class: 'icon', viewBox: '0 0 20 20', 'aria-hidden': 'true' }, svg('path', { d: path }));
}
