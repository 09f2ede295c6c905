import { between, pick, type Random } from '../../shell/seededRandom.js';
import { ahead, ARENA_RADIUS, CENTRE, distance, keepInside, ring, type Spot } from './arena.js';
import { Ball } from './Ball.js';
import type { BallField } from './BallField.js';
import type { Playfield, Rules } from './Mode.js';

/** Where the balls of one drop land. */
export type Pattern = (centre: Spot, heading: number) => Spot[];

/** Lone balls, knots for one big swing, and a row for a running combo. */
export const PATTERNS: readonly Pattern[] = [
  (centre) => [centre],
  (centre) => [centre],
  (centre, heading) => ring(centre, heading, 2),
  (centre, heading) => ring(centre, heading, 3),
  (centre, heading) => [-1.3, 0, 1.3].map((metres) => ahead(centre, heading, metres)),
];

/** Any higher, and a ball that drops near the camera would loom over the play. */
const DROP_HEIGHT = 4;

/** Keeps the arena stocked with balls that fall from the sky, and now and then a golden one. */
export class BallDropper implements Rules {
  private readonly field: BallField;
  private readonly random: Random;
  private secondsToDrop = 0;
  private secondsToGolden: number;

  /** More drop in while there are fewer than `stock`. */
  constructor(
    private readonly playfield: Playfield,
    private readonly options = { stock: 13, patterns: PATTERNS, hasGolden: true },
  ) {
    const { field, random } = playfield;
    this.field = field;
    this.random = random;
    this.secondsToGolden = options.hasGolden ? between(random, 11, 17) : Infinity;
    // The first knot lands in plain view, a couple of seconds' run from the start.
    this.drop(ring(ahead(CENTRE, between(random, -2.4, -1.2), 3.4), 0, 3), 2.5);
    while (field.balls.length < options.stock) this.dropPattern(between(random, 2.5, DROP_HEIGHT));
  }

  step(seconds: number): void {
    this.secondsToDrop -= seconds;
    if (this.secondsToDrop <= 0 && this.field.balls.length < this.options.stock) {
      this.secondsToDrop = between(this.random, 0.5, 0.9);
      this.dropPattern(DROP_HEIGHT);
    }
    this.secondsToGolden -= seconds;
    if (this.secondsToGolden <= 0) {
      this.secondsToGolden = between(this.random, 19, 26);
      const [ball] = this.drop([this.openSpot()], DROP_HEIGHT, true);
      this.playfield.notify({ type: 'golden', ball });
    }
  }

  private dropPattern(height: number): void {
    const pattern = pick(this.random, this.options.patterns);
    this.drop(pattern(this.openSpot(), between(this.random, 0, 2 * Math.PI)), height);
  }

  private drop(spots: Spot[], height: number, golden = false): Ball[] {
    const drift = ahead(CENTRE, between(this.random, 0, 2 * Math.PI), 1);
    const balls = spots.map((spot, index) => new Ball(spot, height + (index % 3) * 0.45, golden));
    for (const ball of balls) {
      keepInside(ball, 0.8);
      ball.push(drift, between(this.random, 0.35, 0.55));
    }
    this.field.balls.push(...balls);
    return balls;
  }

  /** Of a few random spots, the one with the most room, so that balls spread out and land on no one. */
  private openSpot(): Spot {
    const { heroes, balls } = this.field;
    const room = (spot: Spot) =>
      Math.min(
        ...heroes.map((hero) => distance(hero, spot) - 1),
        ...balls.map((ball) => distance(ball, spot)),
      );
    const spots = Array.from({ length: 4 }, () =>
      ahead(CENTRE, between(this.random, 0, 2 * Math.PI), Math.sqrt(this.random()) * (ARENA_RADIUS - 1.6)),
    );
    return spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
  }
}
