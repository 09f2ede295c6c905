/** Averages the CPU time that animating and drawing take, in milliseconds a frame. */
export class CpuMeter {
  private animating = 0;
  private steps = 0;
  private perStep = 0;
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

  /** Drawing includes what three does for plain skeletons first: world matrices and skin matrices. */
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
    if (this.steps > 0) this.perStep = this.animating / this.steps;
    const averages = { animating: this.perStep, drawing: this.drawing / this.frames };
    this.animating = this.steps = this.drawing = this.frames = 0;
    this.reportedAt = now;
    return averages;
  }
}
