import { keepWithin } from '../shell/keepWithin.js';
import { between, seededRandom, type Random } from '../shell/seededRandom.js';
import { MeleeBall, BALL_RADIUS } from './MeleeBall.js';
import { keepApart } from './keepApart.js';
import { Knight } from './Knight.js';
import type { Backend } from './backends.js';

const SQUARE_METRES_EACH = 5;
/** The fence moves in steps of this many metres, since the field is rebuilt each time. */
const FENCE_STEP = 4;

/** The crowd scene's rules: two knights to a ball, on a field that grows with their number. */
export class Melee {
  readonly knights: Knight[] = [];
  readonly balls: MeleeBall[] = [];
  radius = 0;
  hits = 0;
  onHit: (ball: MeleeBall) => void = () => {};
  private readonly random: Random;

  constructor(
    public backend: Backend,
    seed: number,
  ) {
    this.random = seededRandom(seed);
  }

  setCount(count: number): void {
    const { knights, balls } = this;
    const needed = Math.sqrt((count * SQUARE_METRES_EACH) / Math.PI);
    const radius = Math.max(Math.ceil(needed / FENCE_STEP), 2) * FENCE_STEP;
    for (const knight of knights.splice(count).reverse()) knight.body.remove();
    balls.splice(Math.ceil(count / 2));
    for (const spot of [...knights, ...balls]) {
      spot.x *= radius / this.radius;
      spot.z *= radius / this.radius;
    }
    this.radius = radius;
    while (knights.length < count) this.addKnight();
  }

  setBackend(backend: Backend): void {
    for (const knight of this.knights) knight.moveTo(backend);
    this.backend.dispose();
    this.backend = backend;
  }

  /** Gives everyone the first knight's controller, if it has been edited. */
  shareController(): void {
    const { controller } = this.knights[0].body.animator;
    if (controller !== this.backend.controller) this.backend.setController(controller);
  }

  /** Moves everything but the animators, which `backend.update` plays. */
  step(seconds: number): void {
    for (const ball of this.balls) ball.step(seconds, this.radius);
    keepApart(this.knights, seconds);
    for (const knight of this.knights) {
      keepWithin(knight, this.radius - 0.6);
      knight.step(seconds);
    }
  }

  dispose(): void {
    this.setCount(0);
    this.backend.dispose();
  }

  private addKnight(): void {
    const { knights, balls, random } = this;
    const number = knights.length;
    if (number % 2 === 0) {
      // Multiples of these two fractions spread any number of balls evenly, starting in the middle.
      const distance = Math.sqrt((balls.length * 0.754878) % 1) * (this.radius - 1);
      const angle = balls.length * 0.56984 * 2 * Math.PI;
      balls.push(new MeleeBall(Math.sin(angle) * distance, BALL_RADIUS, Math.cos(angle) * distance));
    }
    const ball = balls[number >> 1];
    const spot = { x: ball.x + between(random, -4, 4), z: ball.z + between(random, -4, 4) };
    keepWithin(spot, this.radius - 1);
    const { x, z } = spot;
    knights.push(new Knight(number, x, z, ball, random, this.backend, this.countHit));
  }

  private readonly countHit = (ball: MeleeBall): void => {
    this.hits++;
    this.onHit(ball);
  };
}
