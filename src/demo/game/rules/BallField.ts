import type { Hero } from '../../hero/Hero.js';
import { between, pick, type Random } from '../../shell/seededRandom.js';
import { ahead, ARENA_RADIUS, direction, distance, keepInside, type Spot } from './arena.js';
import { Ball, BALL_RADIUS, GRAVITY } from './Ball.js';
import type { Announce } from './News.js';

const CENTRE: Spot = { x: 0, z: 0 };
/** More drop in while there are fewer than this. */
const STOCK = 13;
/** Any higher, and a ball that drops near the camera would loom over the play. */
const DROP_HEIGHT = 4;
/** Where a gift's balls land, in radians from straight ahead. */
const GIFT_FAN = [-0.9, -0.3, 0.3, 0.9];

/** Where the balls of one drop land: a knot for one big swing, or a row for a running combo. */
const PATTERNS: ((centre: Spot, heading: number) => Spot[])[] = [
  (centre) => [centre],
  (centre) => [centre],
  (centre, heading) => ring(centre, heading, 2),
  (centre, heading) => ring(centre, heading, 3),
  (centre, heading) => [-1.3, 0, 1.3].map((metres) => ahead(centre, heading, metres)),
];

/** The balls in play, and the dropping of more. */
export class BallField {
  balls: Ball[] = [];
  private secondsToDrop = 0;
  private secondsToGolden: number;

  constructor(
    private readonly random: Random,
    private readonly heroes: readonly Hero[],
    private readonly announce: Announce,
  ) {
    this.secondsToGolden = between(random, 11, 17);
    // The first knot lands in plain view, a couple of seconds' run from the start.
    this.drop(ring(ahead(CENTRE, between(random, -2.4, -1.2), 3.4), 0, 3), 2.5);
    while (this.balls.length < STOCK) this.dropPattern(between(random, 2.5, DROP_HEIGHT));
  }

  step(seconds: number): void {
    this.restock(seconds);
    this.balls.forEach((ball, index) => {
      for (const hero of this.heroes) ball.yieldTo(hero);
      for (let other = 0; other < index; other++) ball.collide(this.balls[other]);
      const speed = ball.fly(seconds);
      if (speed > 0) this.announce({ type: 'bounce', ball, speed });
    });
    for (const ball of this.take((each) => each.expired)) this.announce({ type: 'expired', ball });
  }

  /** Removes the balls that pass the test, and returns them. */
  take(test: (ball: Ball) => boolean): Ball[] {
    const taken = this.balls.filter(test);
    if (taken.length > 0) this.balls = this.balls.filter((ball) => !taken.includes(ball));
    return taken;
  }

  /** The onlookers lob a fan of balls to just in front of someone. */
  gift(hero: Hero): void {
    GIFT_FAN.forEach((angle, index) => {
      const target = ahead(hero, hero.heading + angle, 1.05);
      keepInside(target, 0.5);
      const ball = new Ball(ahead(CENTRE, Math.PI + angle, ARENA_RADIUS + 2), 2.5);
      const seconds = 0.95 + index * 0.05;
      ball.push(direction(ball, target), distance(ball, target) / seconds);
      ball.velocityY = (BALL_RADIUS - ball.y) / seconds + (GRAVITY * seconds) / 2;
      ball.lobbed = true;
      this.balls.push(ball);
    });
    this.announce({ type: 'gift', at: ahead(hero, hero.heading, 1) });
  }

  private restock(seconds: number): void {
    this.secondsToDrop -= seconds;
    if (this.secondsToDrop <= 0 && this.balls.length < STOCK) {
      this.secondsToDrop = between(this.random, 0.5, 0.9);
      this.dropPattern(DROP_HEIGHT);
    }
    this.secondsToGolden -= seconds;
    if (this.secondsToGolden <= 0) {
      this.secondsToGolden = between(this.random, 19, 26);
      const [ball] = this.drop([this.openSpot()], DROP_HEIGHT, true);
      this.announce({ type: 'golden', ball });
    }
  }

  private dropPattern(height: number): void {
    this.drop(pick(this.random, PATTERNS)(this.openSpot(), between(this.random, 0, 2 * Math.PI)), height);
  }

  private drop(spots: Spot[], height: number, golden = false): Ball[] {
    const drift = ahead(CENTRE, between(this.random, 0, 2 * Math.PI), 1);
    const balls = spots.map((spot, index) => new Ball(spot, height + index * 0.45, golden));
    for (const ball of balls) {
      keepInside(ball, 0.8);
      ball.push(drift, between(this.random, 0.35, 0.55));
    }
    this.balls.push(...balls);
    return balls;
  }

  /** Of a few random spots, the one with the most room: so balls spread out, and land on no one. */
  private openSpot(): Spot {
    const room = (spot: Spot) =>
      Math.min(
        ...this.heroes.map((hero) => distance(hero, spot) - 1),
        ...this.balls.map((ball) => distance(ball, spot)),
      );
    const spots = Array.from({ length: 4 }, () =>
      ahead(CENTRE, between(this.random, 0, 2 * Math.PI), Math.sqrt(this.random()) * (ARENA_RADIUS - 1.6)),
    );
    return spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
  }
}

function ring(centre: Spot, heading: number, count: number): Spot[] {
  return Array.from({ length: count }, (_, i) => ahead(centre, heading + (2 * Math.PI * i) / count, 0.42));
}
