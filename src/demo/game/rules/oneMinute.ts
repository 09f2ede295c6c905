import { BallDropper } from './BallDropper.js';
import { FLAT } from './ground.js';
import type { Mode } from './Mode.js';

/** The round that Enter starts from the title. */
export const ONE_MINUTE: Mode = {
  seconds: 60,
  ground: FLAT,
  createRules: (playfield) => new BallDropper(playfield),
};
