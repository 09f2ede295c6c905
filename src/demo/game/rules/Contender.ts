import type { Hero } from '../../hero/Hero.js';
import type { Tally } from './Tally.js';

/** One side in a round. */
export interface Contender {
  readonly side: 'player' | 'rival';
  readonly hero: Hero;
  readonly tally: Tally;
}
