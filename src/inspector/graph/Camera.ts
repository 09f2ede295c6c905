import type { Box, Point, Size } from './geometry.js';

/** Below this, names are hard to read, so the camera follows one state instead of showing all. */
const MIN_READABLE_SCALE = 0.65;
const FOLLOWING_SCALE = 0.9;
const MAX_SCALE = 3;
/** Pixels kept clear around the followed state, and pixels of graph that a pan must leave in view. */
const CLEARANCE = 40;

/** Which part of a graph shows: a point of it is drawn at `point × scale + (x, y)`. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** `follow` keeps names readable, `whole` shows everything, and `free` stays where the user put it. */
  mode: 'follow' | 'whole' | 'free' = 'follow';
  view: Size = { width: 0, height: 0 };

  constructor(private readonly content: Size) {}

  /** The scale at which all of the graph shows, up to its natural size. */
  private get fit(): number {
    const { view, content } = this;
    return Math.min(view.width / content.width, view.height / content.height, 1);
  }

  /** Unless the user has taken over, frames the graph with this box in view. */
  frame(subject: Box): void {
    const { view, content, fit } = this;
    if (this.mode === 'free' || fit === 0) return;
    this.scale = this.mode === 'whole' || fit >= MIN_READABLE_SCALE ? fit : FOLLOWING_SCALE;
    this.reveal(subject);
    const settle = (offset: number, slack: number): number =>
      slack >= 0 ? slack / 2 : Math.min(Math.max(offset, slack), 0);
    this.x = settle(this.x, view.width - content.width * this.scale);
    this.y = settle(this.y, view.height - content.height * this.scale);
  }

  /** Centres the box on each axis where it is near the edge. */
  reveal({ x, y, width, height }: Box): void {
    const { scale, view } = this;
    const shift = (offset: number, start: number, length: number, room: number): number => {
      const inside =
        start * scale + offset >= CLEARANCE && (start + length) * scale + offset <= room - CLEARANCE;
      return inside ? offset : room / 2 - (start + length / 2) * scale;
    };
    this.x = shift(this.x, x, width, view.width);
    this.y = shift(this.y, y, height, view.height);
  }

  toggleWhole(): void {
    this.mode = this.mode === 'whole' || this.fit >= MIN_READABLE_SCALE ? 'follow' : 'whole';
  }

  pan(dx: number, dy: number): void {
    const { view, content, scale } = this;
    this.mode = 'free';
    const kept = CLEARANCE / 2;
    this.x = Math.min(Math.max(this.x + dx, kept - content.width * scale), view.width - kept);
    this.y = Math.min(Math.max(this.y + dy, kept - content.height * scale), view.height - kept);
  }

  /** What lies under `around`, by default the view's centre, stays there. */
  zoom(factor: number, around: Point = { x: this.view.width / 2, y: this.view.height / 2 }): void {
    const before = this.scale;
    this.scale = Math.min(Math.max(before * factor, Math.min(this.fit, 0.4)), MAX_SCALE);
    const growth = this.scale / before - 1;
    this.pan((this.x - around.x) * growth, (this.y - around.y) * growth);
  }
}
