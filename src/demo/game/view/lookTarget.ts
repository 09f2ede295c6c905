import { Vector3 } from 'three';
import type { Hero } from '../../hero/Hero.js';
import { ahead, distance } from '../rules/arena.js';
import type { Ball } from '../rules/Ball.js';
import type { Game } from '../rules/Game.js';

/** He is after the ball nearest to the spot this far in front of him. */
const LEAD_METRES = 1.5;
/** He looks no lower than this above the ground, or he would hang his head at every ball in reach. */
const MIN_HEIGHT = 0.9;

/** The ball that a hero is after, as a point for his head to look at. Null while his clip should have his head. */
export function lookTarget({ phase, round, mode }: Game, hero: Hero): Vector3 | null {
  if (phase !== 'playing' || hero.rooted) return null;
  const { balls } = round!.field;
  const front = ahead(hero, hero.heading, LEAD_METRES);
  const nearer = (a: Ball | undefined, b: Ball) => (a && distance(front, a) <= distance(front, b) ? a : b);
  const ball = balls.find((each) => each.volleyed) ?? balls.reduce(nearer, undefined);
  return ball ? new Vector3(ball.x, mode.ground(ball) + Math.max(ball.y, MIN_HEIGHT), ball.z) : null;
}
