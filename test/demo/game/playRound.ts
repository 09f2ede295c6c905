import { STEP_SECONDS, type Game } from '../../../src/demo/game/rules/Game.js';
import type { Intent } from '../../../src/demo/hero/Hero.js';
import { decide } from './decide.js';

const STEPS_A_THOUGHT = 12;

/** Plays by script until the round is over, or for that many seconds. `think` runs ten times a second. */
export function playRound(
  game: Game,
  {
    seconds = 200,
    think = (): Intent => decide(game.read(), game.settings.classic ? 1.4 : undefined),
    everyStep = () => {},
  } = {},
) {
  let move: Intent = { x: 0, z: 0 };
  game.play();
  for (let step = 0; step < seconds / STEP_SECONDS && game.phase === 'playing'; step++) {
    move = step % STEPS_A_THOUGHT === 0 ? think() : { x: move.x, z: move.z, charge: move.charge };
    game.step(move);
    everyStep();
  }
  return game.read();
}
