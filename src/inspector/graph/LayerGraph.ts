import { button, element, setAttribute, setText, svg } from '../../common/dom/element.js';
import type { Inspection } from '../../index.js';
import { describeLayer, rounded } from '../analysis/wording.js';
import { iconButton } from '../ui/iconButton.js';
import type { InspectorContext } from '../ui/InspectorContext.js';
import { attachCameraControls } from './attachCameraControls.js';
import { Camera } from './Camera.js';
import type { Diagram } from './diagramOf.js';
import { Drawing } from './Drawing.js';
import type { Point, Size } from './geometry.js';
import { HEADINGS, nearestTowards } from './headings.js';

const ZOOM_STEP = 1.3;

/** One layer: a line that says what it plays, over its graph. */
export class LayerGraph {
  readonly element: HTMLElement;
  readonly drawing: Drawing;
  private readonly surface: SVGSVGElement;
  private readonly camera: Camera;
  private readonly playing = element('span', { className: 'playing' });
  private readonly weight = element('span', { className: 'weight' });
  private readonly resizes = new ResizeObserver(([{ contentRect }]) => this.resize(contentRect));
  /** The state that the camera keeps in view. */
  private subject: string;

  constructor(
    name: string,
    diagram: Diagram,
    space: Size,
    private readonly context: InspectorContext,
  ) {
    this.drawing = new Drawing(diagram, space);
    this.camera = new Camera(this.drawing.layout);
    this.subject = diagram.initial;
    this.surface = svg('svg', { role: 'group', 'aria-label': `States of ${name}` }, this.drawing.element);
    const frame = element('div', { className: 'frame' }, this.surface);
    this.element = element('section', { className: 'layer' }, this.createHeader(name), frame);
    this.element.style.setProperty('--need', String(Math.min(this.drawing.layout.height, 400)));
    this.resizes.observe(frame);
    attachCameraControls(this.surface, this.camera, () => this.look());
    this.surface.addEventListener('click', (event) => this.choose(pathAt(event)));
    this.surface.addEventListener('dblclick', (event) => this.goTo(pathAt(event)));
    this.surface.addEventListener('keydown', (event) => this.press(event));
  }

  draw(layer: Inspection['layers'][number]): void {
    const { selected } = this.context;
    setText(this.playing, describeLayer(layer));
    setText(this.weight, layer.weight < 1 ? `weight ${rounded(layer.weight)}` : '');
    this.drawing.light(layer, selected);
    const focused = this.surface.querySelector<SVGElement>(':focus-visible')?.dataset.path;
    this.subject =
      focused ?? (selected !== null && this.drawing.states.has(selected) ? selected : layer.path);
    this.look();
  }

  dispose(): void {
    this.resizes.disconnect();
  }

  private createHeader(name: string): HTMLElement {
    const fold = button(
      { className: 'fold', 'aria-expanded': 'true' },
      () => fold.setAttribute('aria-expanded', String(!this.element.classList.toggle('folded'))),
      name,
    );
    const tools = [
      iconButton('minus', `Zoom out of ${name}`, () => this.zoom('-')),
      iconButton('plus', `Zoom into ${name}`, () => this.zoom('+')),
      iconButton('fit', `Show all of ${name}, or follow its state`, () => this.zoom('0')),
    ];
    return element('header', {}, fold, this.playing, this.weight, ...tools);
  }

  private resize({ width, height }: Size): void {
    this.camera.view = { width, height };
    this.look(false);
  }

  private look(glide = true): void {
    const { camera, drawing } = this;
    if (camera.view.height === 0) return;
    camera.frame(drawing.layout.boxes.get(this.subject)!);
    const place = `translate(${camera.x.toFixed(1)} ${camera.y.toFixed(1)}) scale(${camera.scale.toFixed(3)})`;
    setAttribute(drawing.element, 'transform', place);
    this.surface.classList.toggle('gliding', glide && camera.mode !== 'free');
  }

  private zoom(key: string): void {
    if (key === '0') this.camera.toggleWhole();
    else this.camera.zoom(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
    this.look();
  }

  private choose(path: string | undefined): void {
    if (path === undefined) return;
    if (path === this.context.selected) this.context.select(null);
    else this.context.explain(path);
  }

  private goTo(path: string | undefined): void {
    const { context } = this;
    if (path === undefined || context.session.file) return;
    context.attempt(() => context.session.goTo(path));
  }

  private press(event: KeyboardEvent): void {
    const { key } = event;
    const path = pathAt(event);
    if (path === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === 'Enter' || key === ' ') this.choose(path);
    else if (/^[-+=0]$/.test(key)) this.zoom(key);
    else if (Object.hasOwn(HEADINGS, key)) this.moveFocus(path, HEADINGS[key]);
    else return;
    event.preventDefault();
  }

  private moveFocus(from: string, heading: Point): void {
    const { states, layout } = this.drawing;
    const boxes = [...states.keys()].map((path) => [path, layout.boxes.get(path)!] as const);
    this.subject = nearestTowards(layout.boxes.get(from)!, heading, boxes) ?? from;
    states.get(this.subject)!.element.focus({ preventScroll: true });
    this.camera.reveal(layout.boxes.get(this.subject)!);
    this.look();
  }
}

function pathAt({ target }: Event): string | undefined {
  return (target as Element).closest<SVGElement>('.state')?.dataset.path;
}
