import type { Hero } from '../../hero/Hero.js';
import { CENTRE, direction, distance, keepInside, type Spot } from './arena.js';

export const BALL_RADIUS = 0.27;
const GRAVITY = 18;
export const GOLDEN_SECONDS = 9;
export const HERO_RADIUS = 0.42;

const BOUNCINESS = 0.5;
/** A slower landing, in m/s, does not bounce. */
const SETTLING_SPEED = 1.2;
/** The share of its speed that a rolling ball loses, a second. */
const ROLLING_DRAG = 2.4;
/** A nudged ball leaves at this share of the toucher's speed, and so never outruns him. */
const NUDGE = 0.75;

export class Ball implements Spot {
  x: number;
  z: number;
  velocityX = 0;
  velocityY = 0;
  velocityZ = 0;
  age = 0;
  /** Thrown at a spot. It touches nothing on the way, and stops nearly dead where it lands. */
  lobbed = false;
  /** On its way from a catapult: a hit before it lands is Perfect. */
  volleyed = false;

  /** `y` is the height of its centre above the ground. */
  constructor(
    { x, z }: Spot,
    public y: number,
    readonly golden = false,
  ) {
    this.x = x;
    this.z = z;
  }

  get expired(): boolean {
    return this.golden && this.age > GOLDEN_SECONDS;
  }

  /** Throws it so that it lands on a spot after that many seconds. */
  lobTo(target: Spot, seconds: number): this {
    this.push(direction(this, target), distance(this, target) / seconds);
    this.velocityY = (BALL_RADIUS - this.y) / seconds + (GRAVITY * seconds) / 2;
    this.lobbed = true;
    return this;
  }

  /** Returns the speed with which it bounced on the ground, or 0. */
  fly(seconds: number): number {
    this.age += seconds;
    this.velocityY -= GRAVITY * seconds;
    this.x += this.velocityX * seconds;
    this.y += this.velocityY * seconds;
    this.z += this.velocityZ * seconds;
    if (this.y < 1 && keepInside(this, BALL_RADIUS)) this.rebound(direction(this, CENTRE));
    if (this.y > BALL_RADIUS) return 0;
    const impact = -this.velocityY > SETTLING_SPEED ? -this.velocityY : 0;
    const kept = this.lobbed ? 0.03 : impact ? 0.7 : Math.exp(-ROLLING_DRAG * seconds);
    this.lobbed = false;
    this.y = BALL_RADIUS;
    this.velocityY = impact * BOUNCINESS;
    this.velocityX *= kept;
    this.velocityZ *= kept;
    return impact;
  }

  /** Gives way to someone who touches it. */
  yieldTo(hero: Hero): void {
    const overlap = HERO_RADIUS + BALL_RADIUS - distance(hero, this);
    if (overlap <= 0 || this.y > 1.5 || this.lobbed) return;
    const away = direction(hero, this);
    // At most a little a step, so that a ball that lands on him slides off.
    this.shift(away, Math.min(overlap, 0.04));
    const wanted = NUDGE * (hero.velocityX * away.x + hero.velocityZ * away.z);
    this.push(away, Math.max(0, wanted - this.speedAlong(away)));
  }

  collide(other: Ball): void {
    const overlap = 2 * BALL_RADIUS - Math.hypot(distance(this, other), this.y - other.y);
    if (overlap <= 0 || this.lobbed || other.lobbed) return;
    const away = direction(other, this);
    const exchange = Math.max(0, other.speedAlong(away) - this.speedAlong(away)) * 0.8;
    this.shift(away, overlap / 2);
    other.shift(away, -overlap / 2);
    this.push(away, exchange);
    other.push(away, -exchange);
  }

  push({ x, z }: Spot, speed: number): void {
    this.velocityX += x * speed;
    this.velocityZ += z * speed;
  }

  private rebound(normal: Spot): void {
    this.push(normal, Math.max(0, -this.speedAlong(normal)) * (1 + BOUNCINESS));
  }

  private shift({ x, z }: Spot, metres: number): void {
    this.x += x * metres;
    this.z += z * metres;
  }

  private speedAlong({ x, z }: Spot): number {
    return this.velocityX * x + this.velocityZ * z;
  }
}
