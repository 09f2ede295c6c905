import { element } from '../../common/dom/element.js';
import type { InspectorContext } from '../ui/InspectorContext.js';
import { COLORS, FONT } from '../ui/theme.js';
import { wheelFactor } from '../ui/wheelFactor.js';
import { GUTTER, type TimeAxis } from './TimeAxis.js';

/** A canvas along the time axis. Dragging on it rewinds, and so do the arrow keys. */
export class TimelineCanvas {
  readonly canvas = element('canvas', { tabIndex: 0 });
  readonly context2d = this.canvas.getContext('2d')!;
  width = 0;
  private height = 0;
  private painted: readonly unknown[] = [];
  private readonly resizes: ResizeObserver;

  constructor(
    private readonly axis: TimeAxis,
    private readonly context: InspectorContext,
  ) {
    const { canvas } = this;
    this.resizes = new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      // A redraw may change the height, which must wait until the observers are done.
      requestAnimationFrame(context.session.redraw);
    });
    this.resizes.observe(canvas);
    canvas.addEventListener('keydown', (event) => this.press(event));
    canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || event.offsetX < GUTTER) return;
      canvas.setPointerCapture(event.pointerId);
      canvas.focus({ preventScroll: true });
      if (event.pointerType !== 'touch') this.scrub(event);
    });
    // A finger may mean to scroll, so it rewinds only once it moves sideways or lifts.
    canvas.addEventListener('pointerup', (event) => this.scrub(event));
    canvas.addEventListener('pointermove', (event) => {
      if (event.pointerType !== 'touch' || Math.abs(event.movementX) > Math.abs(event.movementY))
        this.scrub(event);
    });
  }

  zoomByWheel(): void {
    const zoom = (event: WheelEvent): void => {
      event.preventDefault();
      this.axis.zoom(wheelFactor(event));
      this.context.session.redraw();
    };
    this.canvas.addEventListener('wheel', zoom, { passive: false });
  }

  /** Clears the canvas and gives true, unless it is hidden or nothing that it shows has changed. */
  begin(height: number): boolean {
    const { canvas, context2d, axis } = this;
    if (height !== this.height) canvas.style.height = `${(this.height = height)}px`;
    const width = (this.width ||= canvas.clientWidth);
    const { frames, log } = this.context.session.recording;
    const state = [
      width,
      height,
      devicePixelRatio,
      axis.end,
      axis.seconds,
      axis.cursor,
      frames.at(-1),
      log.at(-1),
    ];
    if (width <= GUTTER || state.every((each, i) => each === this.painted[i])) return false;
    this.painted = state;
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down)
      Object.assign(canvas, { width: across, height: down });
    context2d.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context2d.clearRect(0, 0, width, height);
    context2d.font = `10px ${FONT}`;
    context2d.textBaseline = 'middle';
    return true;
  }

  xOf(clock: number): number {
    return this.axis.xOf(clock, this.width);
  }

  box(color: string, left: number, right: number, top: number, height: number): void {
    this.context2d.fillStyle = color;
    this.context2d.fillRect(left, top, right - left, height);
  }

  /** Text, cut to the room that it has. */
  write(color: string, text: string, x: number, y: number, room = Infinity): void {
    let shown = text;
    for (
      let length = Math.min(text.length, 40);
      length > 0 && this.context2d.measureText(shown).width > room;
      length--
    ) {
      shown = `${text.slice(0, length - 1)}…`;
    }
    this.context2d.fillStyle = color;
    this.context2d.fillText(shown, x, y);
  }

  /** A named, empty row. */
  row(name: string, top: number, height: number): void {
    this.write(COLORS.muted, name, 8, top + height / 2, GUTTER - 12);
    this.box(COLORS.deep, GUTTER, this.xOf(this.axis.end), top, height);
  }

  /** The line at the moment on show. What comes after it is dimmed. */
  cursor(top: number): void {
    const x = this.xOf(this.axis.cursor);
    this.box(`${COLORS.panel}80`, x, this.xOf(this.axis.end), top, this.height);
    this.box(COLORS.gold, x - 0.75, x + 0.75, top, this.height);
  }

  dispose(): void {
    this.resizes.disconnect();
  }

  zoom(factor: number): void {
    this.axis.zoom(factor);
    this.context.session.redraw();
  }

  private press(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const { axis } = this;
    const { session } = this.context;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === 'ArrowLeft' || key === 'ArrowRight')
      session.skip((key === 'ArrowLeft' ? -1 : 1) * (shiftKey ? 10 : 1));
    else if (key === 'PageUp' || key === 'PageDown') session.seek(axis.cursor + (key === 'PageUp' ? 1 : -1));
    else if (key === 'Home' || key === 'End') session.skip(key === 'Home' ? -Infinity : Infinity);
    else if (/^[-+=]$/.test(key)) this.zoom(key === '-' ? 0.5 : 2);
    else return;
    event.preventDefault();
  }

  private scrub({ pointerId, offsetX }: PointerEvent): void {
    if (this.canvas.hasPointerCapture(pointerId))
      this.context.session.seek(this.axis.clockAt(offsetX, this.width));
  }
}
