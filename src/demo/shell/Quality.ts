export type QualityLevel = 'high' | 'medium' | 'low' | 'lowest';

const LEVELS: Record<QualityLevel, { pixelRatio: number; shadowSize: number; next: QualityLevel }> = {
  high: { pixelRatio: 2, shadowSize: 2048, next: 'medium' },
  medium: { pixelRatio: 1.5, shadowSize: 1024, next: 'low' },
  low: { pixelRatio: 1.25, shadowSize: 0, next: 'lowest' },
  lowest: { pixelRatio: 0.75, shadowSize: 0, next: 'lowest' },
};

/** Just under 30 fps, so that a screen capped there to save power is not taken for a slow one. */
const SLOW_FRAME_SECONDS = 1 / 28;
const WINDOW_SECONDS = 1.5;
const MIN_FRAMES = 4;

/** How finely to draw. Unless fixed, it drops a level whenever most frames of a stretch are slow. */
export class Quality {
  level: QualityLevel;
  private seconds = 0;
  private frames = 0;
  private slowFrames = 0;

  constructor(private readonly fixed: 'low' | 'high' | null) {
    this.level = fixed ?? 'high';
  }

  /** The most device pixels to draw for each CSS pixel. */
  get pixelRatio(): number {
    return LEVELS[this.level].pixelRatio;
  }

  /** The shadow map's side in pixels, or 0. */
  get shadowSize(): number {
    return LEVELS[this.level].shadowSize;
  }

  get shadows(): boolean {
    return this.shadowSize > 0;
  }

  /** Takes a frame's length, and tells whether the level has changed. */
  measure(seconds: number): boolean {
    if (this.fixed) return false;
    this.seconds += seconds;
    this.frames++;
    if (seconds > SLOW_FRAME_SECONDS) this.slowFrames++;
    if (this.seconds < WINDOW_SECONDS || this.frames < MIN_FRAMES) return false;
    const before = this.level;
    if (this.slowFrames > this.frames / 2) this.level = LEVELS[before].next;
    this.seconds = this.frames = this.slowFrames = 0;
    return this.level !== before;
  }
}
