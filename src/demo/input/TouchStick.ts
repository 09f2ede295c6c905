import { element } from '../../common/dom/element.js';

/** Pixels from the centre at which the stick is fully pushed. */
const REACH = 44;

/** A stick that centres itself wherever a finger lands on the canvas. */
export class TouchStick {
  x = 0;
  y = 0;
  readonly view = element('div', { className: 'stick' });
  private finger: { id: number; x: number; y: number } | null = null;

  get held(): boolean {
    return this.finger !== null;
  }

  /** Listens until the signal aborts. */
  connect(canvas: HTMLElement, signal: AbortSignal): void {
    canvas.addEventListener('pointerdown', (event) => this.grab(event), { signal });
    addEventListener('pointermove', (event) => this.drag(event), { signal });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      addEventListener(type, ({ pointerId }) => pointerId === this.finger?.id && this.letGo(), { signal });
    }
    addEventListener('blur', () => this.letGo(), { signal });
    signal.addEventListener('abort', () => this.letGo());
  }

  private grab(event: PointerEvent): void {
    if (event.pointerType === 'mouse' || this.finger) return;
    this.finger = { id: event.pointerId, x: event.clientX, y: event.clientY };
    const { left, top, width, height } = this.view.getBoundingClientRect();
    this.view.style.translate = `${event.clientX - left - width / 2}px ${event.clientY - top - height / 2}px`;
  }

  private drag(event: PointerEvent): void {
    if (event.pointerId !== this.finger?.id) return;
    const x = (event.clientX - this.finger.x) / REACH;
    const y = (event.clientY - this.finger.y) / REACH;
    const excess = Math.max(1, Math.hypot(x, y));
    this.push(x / excess, y / excess);
  }

  private letGo(): void {
    this.finger = null;
    this.view.style.translate = '';
    this.push(0, 0);
  }

  private push(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.view.style.setProperty('--knob', `${x * REACH}px ${y * REACH}px`);
  }
}
