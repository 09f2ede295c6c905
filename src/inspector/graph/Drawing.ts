import { setAttribute, setText, svg } from '../../common/dom/element.js';
import type { Inspection } from '../../index.js';
import { isWithin, nameInLayer, type LayerOutline } from '../analysis/outlineLayers.js';
import { describeRoute, describeTerms } from '../analysis/wording.js';
import { FONT } from '../ui/theme.js';
import type { Diagram, Link } from './diagramOf.js';
import { arrowAlong, type Box, type Size } from './geometry.js';
import { layOut, STATE_HEIGHT, type Layout } from './layOut.js';

type Layer = Inspection['layers'][number];

const MAX_LABEL_LENGTH = 24;
const LABEL_PADDING = 9;

/** The SVG of one layer's states, groups and transitions, and what is lit on it. */
export class Drawing {
  readonly element = svg('g', { class: 'drawing' });
  readonly layout: Layout;
  readonly states = new Map<string, { element: SVGGElement; glow: SVGElement; bar: SVGElement }>();
  private readonly arrows: { link: Link; element: SVGGElement; title: SVGElement }[] = [];

  constructor(diagram: Diagram, space: Size) {
    const ruler = document.createElement('canvas').getContext('2d')!;
    ruler.font = `600 12px ${FONT}`;
    this.layout = layOut(
      diagram,
      (path) => Math.ceil(ruler.measureText(labelOf(path)).width) + 2 * LABEL_PADDING,
      space,
    );
    const { boxes, routes } = this.layout;
    this.element.append(
      ...diagram.groups.map(({ path }) => drawGroup(path, boxes.get(path)!)),
      ...diagram.links.map((link, i) => {
        const { line, head } = arrowAlong(routes[i]);
        return this.addArrow(
          link,
          svg('path', { class: 'line', d: line }),
          svg('path', { class: 'head', d: head }),
        );
      }),
      ...diagram.states.map(({ path }) => this.addState(path, boxes.get(path)!, path === diagram.initial)),
      ...diagram.shortcuts.map((link) => this.addBadge(link, 0, 'M0-3v6M-2.6-1.5l5.2 3M-2.6 1.5l5.2-3')),
      ...diagram.loops.map((link) => this.addBadge(link, 1, 'M2.7 1.2A3 3 0 1 1 2.4-1.8M2.8-3.4v2h-2')),
    );
  }

  /** Takes all that can change with no new layout. */
  describe({ definition, states }: LayerOutline, colorOf: (path: string) => string): void {
    for (const { path, clips } of states) {
      const { element } = this.states.get(path)!;
      element.style.setProperty('--tint', colorOf(path));
      element.classList.toggle('empty', clips.length === 0);
      setText(element.firstChild!, `${nameInLayer(path)}: ${clips.join(', ') || 'empty'}`);
    }
    for (const { link, title } of this.arrows) {
      const transitions = link.indices.map((index) => definition.transitions![index]);
      setText(title, transitions.map((each) => `${describeRoute(each)}: ${describeTerms(each)}`).join('\n'));
    }
  }

  light({ path: current, playheads, transition }: Layer, selected: string | null): void {
    const subject = selected !== null && this.states.has(selected) ? selected : current;
    for (const [path, { element, glow, bar }] of this.states) {
      const own = playheads.filter((playhead) => playhead.path === path);
      const newest = own.at(-1);
      const progress = newest?.clips.length ? newest.at : 0;
      setAttribute(element, 'aria-current', path === current);
      setAttribute(element, 'aria-pressed', String(path === selected));
      setAttribute(element, 'tabindex', path === subject ? 0 : -1);
      setAttribute(glow, 'opacity', own.reduce((sum, { weight }) => sum + weight, 0).toFixed(2));
      setAttribute(bar, 'width', (progress * (this.layout.boxes.get(path)!.width - 10)).toFixed(1));
    }
    const running = transition ? this.runningLinks(transition) : [];
    for (const { link, element } of this.arrows) {
      const leadsToSelected = selected !== null && isWithin(selected, link.to);
      element.classList.toggle('near', isWithin(subject, link.from) || leadsToSelected);
      element.classList.toggle('running', running.includes(link));
    }
  }

  /** Through a junction the fade names its first state and its last transition, and both hops light. */
  private runningLinks({ from, index }: NonNullable<Layer['transition']>): Link[] {
    const links = this.arrows.map(({ link }) => link);
    const taken = links.filter(({ indices }) => index !== null && indices.includes(index));
    const direct = taken.filter((link) => isWithin(from, link.from));
    if (direct.length > 0) return direct;
    const firstHops = links.filter(
      (link) => isWithin(from, link.from) && taken.some((last) => last.from === link.to),
    );
    return [...firstHops, ...taken];
  }

  private addState(path: string, { x, y, width, height }: Box, initial: boolean): SVGGElement {
    const glow = svg('rect', { class: 'glow', width, height, rx: 6 });
    const bar = svg('rect', { class: 'bar', x: 5, y: height - 5, height: 2.5, rx: 1.25 });
    const element = svg(
      'g',
      {
        class: 'state',
        transform: `translate(${x} ${y})`,
        role: 'button',
        'aria-label': path,
        'data-path': path,
      },
      svg('title'),
      svg('rect', { class: 'body', width, height, rx: 6 }),
      glow,
      bar,
      svg('text', { x: width / 2, y: 15.5 }, labelOf(path)),
    );
    if (initial) element.append(svg('path', { class: 'initial', d: `M-6 ${STATE_HEIGHT / 2 - 4}v8l6-4z` }));
    this.states.set(path, { element, glow, bar });
    return element;
  }

  /** A round mark on a state's top corner: `side` is 0 for the left, 1 for the right. */
  private addBadge(link: Link, side: number, glyph: string): SVGGElement {
    const { x, y, width } = this.layout.boxes.get(link.to)!;
    const element = this.addArrow(link, svg('circle', { r: 5.5 }), svg('path', { class: 'line', d: glyph }));
    element.setAttribute('transform', `translate(${x + 2 + side * (width - 4)} ${y + 1})`);
    element.classList.add('badge');
    return element;
  }

  private addArrow(link: Link, ...shapes: SVGElement[]): SVGGElement {
    const title = svg('title');
    const element = svg('g', { class: 'arrow' }, title, ...shapes);
    this.arrows.push({ link, element, title });
    return element;
  }
}

function drawGroup(path: string, { x, y, width, height }: Box): SVGGElement {
  return svg(
    'g',
    { class: 'group' },
    svg('rect', { x, y, width, height, rx: 8 }),
    svg('text', { x: x + 10, y: y + 3.5 }, labelOf(path)),
  );
}

function labelOf(path: string): string {
  const name = path.slice(path.lastIndexOf('.') + 1);
  return name.length > MAX_LABEL_LENGTH ? `${name.slice(0, 14)}…${name.slice(-9)}` : name;
}
