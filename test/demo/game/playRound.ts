import { STEP_SECONDS, type Game } from '../../../src/demo/game/rules/Game.js';
import { decide } from './decide.js';

/** Plays by script until the round is over, or for that many seconds. */
export function playRound(game: Game, { seconds = 200, reactionSeconds = 0.1, everyStep = () => {} } = {}) {
  const stepsAThought = Math.round(reactionSeconds / STEP_SECONDS);
  let move = { x: 0, z: 0, attack: false };
  game.play();
  for (let step = 0; step < seconds / STEP_SECONDS && game.phase === 'playing'; step++) {
    move =
      step % stepsAThought === 0
        ? decide(game.read(), game.settings.classic ? 1.4 : undefined)
        : { ...move, attack: false };
    game.step(move);
    everyStep();
  }
  return game.read();
}
