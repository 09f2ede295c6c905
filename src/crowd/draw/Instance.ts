import type { Color, Quaternion, Vector3 } from 'three';

/** Its multiples spread evenly between 0 and 1, however many there are. */
const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

/** What drawing needs of a member. */
export interface Instance {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly scale: Vector3;
  readonly tint: Color;
  readonly slot: LazyPose;
}

/** A member's row of the bone texture. It is written only when it is about to be seen. */
export abstract class LazyPose {
  /** Whether the member has played on since its row was written. */
  isStale = true;
  /** Whether it has jumped instead, as on `play` or `restore`, so that it must not wait its turn. */
  isUrgent = true;
  /** Seconds between its poses, by where the last frame found it. Infinity if nobody could see it. */
  interval = 0;
  /** On the crowd's clock. */
  private posedAt = -Infinity;
  /** Staggers the members, so that each frame poses its share of the far ones. */
  private readonly stagger: number;

  constructor(serial: number) {
    this.stagger = (serial * GOLDEN_FRACTION) % 1;
  }

  isDue(clock: number): boolean {
    const { interval } = this;
    // One that is out of view keeps its last pose for the shadow's pass, so it needs a first.
    if (interval === Infinity) return this.posedAt < 0;
    if (!this.isStale || this.isUrgent || interval === 0) return this.isStale;
    return Math.floor(clock / interval + this.stagger) > Math.floor(this.posedAt / interval + this.stagger);
  }

  refresh(clock: number, rows: Float32Array, start: number): void {
    this.write(rows, start);
    this.posedAt = clock;
    this.isStale = this.isUrgent = false;
  }

  protected abstract write(rows: Float32Array, start: number): void;
}
