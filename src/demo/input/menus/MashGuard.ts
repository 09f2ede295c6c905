import type { Box } from './findNeighbour.js';

/** About how long a player takes to notice that play has stopped. */
const MIN_GUARD_SECONDS = 0.8;
/** Presses that come closer together than this are one burst. */
const BURST_GAP_SECONDS = 0.45;
/** Pixels by which a tapping thumb wanders. */
const MARGIN = 24;

/**
 * Keeps a player who is still mashing a button from pressing the result that appears under it. It blocks only
 * the places where play was being tapped or clicked, so the rest of the page answers at once.
 */
export class MashGuard {
  private now = 0;
  private until = 0;
  private buttons: readonly Element[] = [];
  private canvasTap: { box: Box; at: number } | null = null;

  constructor(canvas: HTMLElement) {
    canvas.addEventListener('pointerdown', ({ clientX: x, clientY: y }) => {
      this.canvasTap = { box: { left: x, right: x, top: y, bottom: y }, at: this.now };
    });
    for (const type of ['pointerdown', 'mousedown', 'click'] as const) {
      addEventListener(type, (event) => this.screen(event), { capture: true });
    }
  }

  get active(): boolean {
    return this.now < this.until;
  }

  /** `buttons` are the touch controls, which must keep their place in the layout while hidden. */
  start(buttons: readonly Element[]): void {
    this.buttons = buttons;
    this.until = this.now + MIN_GUARD_SECONDS;
    if (this.canvasTap && this.now - this.canvasTap.at > BURST_GAP_SECONDS) this.canvasTap = null;
  }

  stop(): void {
    this.until = 0;
  }

  advance(seconds: number): void {
    this.now += seconds;
  }

  /** Tells whether to drop a press of the mashed button. Each one dropped makes the guard last longer. */
  blocksPress(): boolean {
    if (!this.active) return false;
    this.until = Math.max(this.until, this.now + BURST_GAP_SECONDS);
    return true;
  }

  private screen(event: MouseEvent): void {
    if (!this.active || !this.covers(event) || !this.blocksPress()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  private covers({ clientX: x, clientY: y }: MouseEvent): boolean {
    const boxes: Box[] = this.buttons
      .map((button) => button.getBoundingClientRect())
      .filter(({ width }) => width > 0);
    if (this.canvasTap) boxes.push(this.canvasTap.box);
    return boxes.some(
      ({ left, right, top, bottom }) =>
        x > left - MARGIN && x < right + MARGIN && y > top - MARGIN && y < bottom + MARGIN,
    );
  }
}
