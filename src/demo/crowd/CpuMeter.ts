import { Group } from 'three';

/** Averages the CPU time that animating and drawing take, in milliseconds a frame. */
export class CpuMeter {
  private animating = 0;
  private steps = 0;
  private perStep = 0;
  private posing = 0;
  private drawing = 0;
  private frames = 0;
  private drawingSince = 0;
  private reportedAt = -Infinity;

  /** `period` is the least time between reports, in milliseconds. */
  constructor(private readonly period: number) {}

  timeAnimating(work: () => void): void {
    const start = performance.now();
    work();
    this.animating += performance.now() - start;
    this.steps++;
  }

  /** For the animation work that a render sets off. It counts as animating, and not as drawing. */
  timePosing(work: () => void): void {
    const start = performance.now();
    work();
    this.posing += performance.now() - start;
  }

  startDrawing(): void {
    this.drawingSince = performance.now();
  }

  /** Gives the averages when new ones are due. */
  endDrawing(): { animating: number; drawing: number } | null {
    const now = performance.now();
    this.drawing += now - this.drawingSince;
    this.frames++;
    if (now - this.reportedAt < this.period) return null;
    // A repaint with no step in it says nothing new about animating.
    if (this.steps > 0) this.perStep = this.animating / this.steps + this.posing / this.frames;
    const averages = { animating: this.perStep, drawing: (this.drawing - this.posing) / this.frames };
    this.animating = this.steps = this.posing = this.drawing = this.frames = 0;
    this.reportedAt = now;
    return averages;
  }
}

/** Times its children's matrices. That is when a crowd poses its members, and when three places plain bones. */
export class MeteredGroup extends Group {
  constructor(private readonly meter: CpuMeter) {
    super();
  }

  override updateMatrixWorld(force?: boolean): void {
    this.meter.timePosing(() => super.updateMatrixWorld(force));
  }
}
