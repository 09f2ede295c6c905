import { MathUtils } from 'three';
import type { Spot } from '../../rules/arena.js';
import { Ball, BALL_RADIUS } from '../../rules/Ball.js';

export const FLIGHT_SECONDS = 2.3;
/** A swing begun this long before the landing meets the ball in the middle of its time within reach. */
export const SWING_LEAD_SECONDS = 0.53;

const LAUNCH_HEIGHT = 2.5;
/** Metres that the flight bows above the straight line. */
const ARCH = 2.3;
const SECONDS_ON_GROUND = 1.3;

/** A catapult's ball. It floats like a shuttlecock: fast at first, then almost straight down onto its mark. */
export class VolleyBall extends Ball {
  constructor(
    readonly catapult: Spot,
    readonly mark: Spot,
  ) {
    super(catapult, LAUNCH_HEIGHT);
    this.lobbed = this.volleyed = true;
  }

  override get expired(): boolean {
    return this.age > FLIGHT_SECONDS + SECONDS_ON_GROUND;
  }

  get secondsToLanding(): number {
    return FLIGHT_SECONDS - this.age;
  }

  override fly(seconds: number): number {
    if (!this.volleyed) return super.fly(seconds);
    const { lerp } = MathUtils;
    this.age += seconds;
    const progress = Math.min(1, this.age / FLIGHT_SECONDS);
    const across = 1 - (1 - progress) ** 2.4;
    const height = lerp(LAUNCH_HEIGHT, BALL_RADIUS, progress) + 4 * ARCH * progress * (1 - progress);
    this.x = lerp(this.catapult.x, this.mark.x, across);
    this.z = lerp(this.catapult.z, this.mark.z, across);
    this.velocityY = (height - this.y) / seconds;
    this.y = height;
    this.volleyed = progress < 1;
    return 0;
  }
}
