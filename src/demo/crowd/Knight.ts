import { Color, MathUtils, Vector3 } from 'three';
import { WAVE_SECONDS } from '../hero/heroController.js';
import { between, type Random } from '../shell/seededRandom.js';
import type { MeleeBall } from './MeleeBall.js';
import type { KnightBody, Backend } from './backends.js';

const TINTS = ['#ffffff', '#ffb0a0', '#ffe58a', '#a6ffc4', '#ffb3f5', '#a8dcff'].map(
  (tint) => new Color(tint),
);
const UP = new Vector3(0, 1, 0);
/** Metres: he stops and swings from the first, and the blow carries to the second. */
const SWING_FROM = 1.25;
const REACH = 1.8;
const TURN_RATE = 7;
const SWING_SECONDS = 0.65;

/** One of the crowd. He runs at his ball and swings; only the animator's hit event sends it flying. */
export class Knight {
  body: KnightBody;
  private heading: number;
  private readonly pace: number;
  private standing = 1;
  /** He waves once this swing is over. */
  private celebrating = false;
  /** Seconds until he runs again. */
  private waiting: number;

  constructor(
    readonly number: number,
    public x: number,
    public z: number,
    private readonly ball: MeleeBall,
    private readonly random: Random,
    backend: Backend,
    private readonly onHit: (ball: MeleeBall) => void,
  ) {
    this.heading = between(random, -Math.PI, Math.PI);
    this.pace = random() < 0.1 ? 1 : between(random, 2.3, 3);
    this.waiting = between(random, 0, 0.6);
    this.body = this.createBody(backend);
  }

  /** Changes to another backend's body in mid-stride. */
  moveTo(backend: Backend): void {
    const old = this.body;
    this.body = this.createBody(backend);
    try {
      this.body.animator.restore(old.animator.snapshot());
    } catch {
      // The inspector gave him a controller with other states, so he starts afresh.
    }
    old.remove();
  }

  step(seconds: number): void {
    const { ball } = this;
    const { animator } = this.body;
    const dx = ball.x - this.x;
    const dz = ball.z - this.z;
    const off = MathUtils.euclideanModulo(Math.atan2(dx, dz) - this.heading + Math.PI, 2 * Math.PI) - Math.PI;
    const arrived = dx * dx + dz * dz < SWING_FROM ** 2;
    this.waiting -= seconds;
    if (this.waiting <= 0 && this.celebrating) {
      animator.trigger('wave');
      this.waiting = WAVE_SECONDS;
      this.celebrating = false;
    }
    if (this.waiting <= 0) this.heading += MathUtils.clamp(off, -TURN_RATE * seconds, TURN_RATE * seconds);
    if (this.waiting <= 0 && arrived && ball.y < 1.5 && Math.abs(off) < 0.4) {
      animator.trigger('attack');
      this.waiting = SWING_SECONDS;
    }
    const speed = this.waiting > 0 || arrived ? 0 : this.pace;
    this.x += Math.sin(this.heading) * speed * seconds;
    this.z += Math.cos(this.heading) * speed * seconds;
    this.standing = MathUtils.clamp(this.standing + (speed > 0 ? -8 : 8) * seconds, 0, 1);
    animator.set('speed', speed);
    animator.set('standing', this.standing);
    this.place(this.body);
  }

  private createBody(backend: Backend): KnightBody {
    const body = backend.add(TINTS[this.number % TINTS.length]);
    body.animator.set('pace', this.pace);
    body.animator.on('hit', () => this.strike());
    this.place(body);
    return body;
  }

  private place({ position, quaternion }: KnightBody): void {
    position.set(this.x, 0, this.z);
    quaternion.setFromAxisAngle(UP, this.heading);
  }

  private strike(): void {
    const { ball, random } = this;
    if (Math.hypot(ball.x - this.x, ball.z - this.z) > REACH || ball.y > 1.8) return;
    this.onHit(ball);
    ball.kick(this.heading + between(random, -1, 1), between(random, 3, 5), between(random, 4, 8));
    this.celebrating = random() < 0.15;
  }
}
