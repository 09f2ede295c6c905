import { Group } from 'three';
import { POOF } from '../../../shell/effects/sprays.js';
import { palette } from '../../../shell/palette.js';
import { Island } from '../../arena/Island.js';
import type { Spot } from '../../rules/arena.js';
import { createDecal, placeDecal } from '../../view/createDecal.js';
import type { Level, SceneryContext } from '../../view/Level.js';
import { addSeaside, createSandFloor } from './beach.js';
import { Catapult } from './Catapult.js';
import { CATAPULTS, VOLLEY, type Volley } from './Volley.js';
import { SWING_LEAD_SECONDS, VolleyBall } from './VolleyBall.js';

const MARK_RADIUS = 0.62;
/** How fast the outer ring closes, in m/s. */
const CLOSING_SPEED = 1.1;
/** A mark turns orange this long before the best moment to swing. */
const CUE_SECONDS = 0.16;
const WAITING_COLOR = '#1f9fe8';
const MAX_MARKS = 6;

/** The catapults, and a mark where each ball will land, with a ring that closes on it at the moment to swing. */
class Barrage extends Group {
  private readonly catapults = new Map<Spot, Catapult>(CATAPULTS.map((spot) => [spot, new Catapult(spot)]));
  private readonly marks = Array.from({ length: MAX_MARKS }, () => ({
    disc: createDecal(0, palette.blue),
    ring: createDecal(0.9, palette.blue),
  }));
  private readonly launched = new WeakSet<VolleyBall>();

  constructor(private readonly context: SceneryContext<Volley>) {
    super();
    this.add(...this.catapults.values(), ...this.marks.flatMap(({ disc, ring }) => [disc, ring]));
  }

  step(seconds: number): void {
    const { round, phase } = this.context.game;
    const balls = phase === 'over' ? [] : (round?.field.balls ?? []);
    const flying = balls.filter((ball): ball is VolleyBall => ball instanceof VolleyBall && ball.volleyed);
    for (const ball of flying) if (!this.launched.has(ball)) this.showLaunch(ball);
    for (const catapult of this.catapults.values()) catapult.step(seconds);
    this.marks.forEach(({ disc, ring }, index) => {
      const ball = flying.at(index);
      disc.visible = ring.visible = ball !== undefined;
      if (!ball) return;
      const toSwing = ball.secondsToLanding - SWING_LEAD_SECONDS;
      const isDue = toSwing < CUE_SECONDS;
      placeDecal(disc, ball.mark, MARK_RADIUS);
      placeDecal(ring, ball.mark, MARK_RADIUS + Math.max(0, toSwing) * CLOSING_SPEED);
      for (const { material } of [disc, ring]) material.color.set(isDue ? palette.orange : WAITING_COLOR);
      disc.material.opacity = isDue ? 0.85 : 0.55;
      ring.material.opacity = Math.min(1, ball.age * 1.2);
    });
  }

  private showLaunch(ball: VolleyBall): void {
    const { particles, sound } = this.context;
    this.launched.add(ball);
    this.catapults.get(ball.catapult)!.fire();
    particles.emit(POOF, ball);
    sound.tone({ from: 160, to: 420, seconds: 0.16, volume: 0.12, type: 'triangle' });
  }
}

export const level: Level<Volley> = {
  mode: VOLLEY,
  lighting: {
    zenith: '#2aa5ea',
    sky: '#9fe6f5',
    horizon: '#f4fdf6',
    sun: '#fffaea',
    ambientGround: '#ffeccb',
  },
  haze: '#cdf2f6',
  pullBack: 1.22,
  tune: {
    beatsAMinute: 132,
    chords: [0, 3, 4, 0],
    melody: '7..4.24. 5..7.53. 4..6.86. 7.4.2.0. 9..7.47. a..7.57. 8..6.46. 7.7.7...',
  },
  createScenery: (context) => [new Island(createSandFloor(), addSeaside), new Barrage(context)],
};
