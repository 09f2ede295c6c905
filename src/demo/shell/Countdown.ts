export type CountdownMessage =
  | { readonly type: 'countdown'; readonly left: number }
  | { readonly type: 'go' };

const BEAT_SECONDS = 0.55;

/** "3, 2, 1, Go!", during which play waits. */
export class Countdown {
  private secondsLeft = 0;

  constructor(private readonly notify: (message: CountdownMessage) => void) {}

  /** The number now showing, or 0 when there is none. */
  get count(): number {
    return Math.max(0, Math.ceil(this.secondsLeft / BEAT_SECONDS - 1e-9));
  }

  start(): void {
    this.secondsLeft = 3 * BEAT_SECONDS;
    this.notify({ type: 'countdown', left: 3 });
  }

  stop(): void {
    this.secondsLeft = 0;
  }

  step(seconds: number): void {
    const before = this.count;
    this.secondsLeft -= seconds;
    if (this.count === before) return;
    this.notify(this.count > 0 ? { type: 'countdown', left: this.count } : { type: 'go' });
  }
}
