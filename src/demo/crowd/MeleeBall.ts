import { keepWithin } from '../shell/keepWithin.js';

export const BALL_RADIUS = 0.3;

const GRAVITY = 13;
const BOUNCE = 0.55;
/** The share of its speed that a rolling ball loses a second. */
const FRICTION = 1.6;

/** A ball that flies, bounces and rolls inside a round fence. */
export class MeleeBall {
  /** For drawing: the way it rolls, and the radians so far. */
  heading = 0;
  rolled = 0;
  private speed = 0;
  private rise = 0;

  constructor(
    public x: number,
    public y: number,
    public z: number,
  ) {}

  kick(heading: number, speed: number, rise: number): void {
    this.heading = heading;
    this.speed = speed;
    this.rise = rise;
  }

  step(seconds: number, fenceRadius: number): void {
    this.x += Math.sin(this.heading) * this.speed * seconds;
    this.z += Math.cos(this.heading) * this.speed * seconds;
    this.rolled += (this.speed * seconds) / BALL_RADIUS;
    this.rise -= GRAVITY * seconds;
    this.y += this.rise * seconds;
    if (this.y <= BALL_RADIUS) {
      this.y = BALL_RADIUS;
      this.rise = this.rise < -1.5 ? -this.rise * BOUNCE : 0;
      this.speed *= this.rise > 0 ? 0.7 : Math.exp(-FRICTION * seconds);
    }
    if (!keepWithin(this, fenceRadius - 1)) return;
    this.heading = 2 * Math.atan2(this.x, this.z) + Math.PI - this.heading;
  }
}
