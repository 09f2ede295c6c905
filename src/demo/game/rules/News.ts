import type { Spot } from './arena.js';
import type { Ball } from './Ball.js';
import type { Contender } from './Contender.js';
import type { Award } from './Tally.js';

/** What the rules tell whoever shows the game. */
export type News =
  | { type: 'swing'; by: Contender; number: number }
  | { type: 'pick'; by: Contender; balls: readonly Ball[]; award: Award }
  | { type: 'streak lost'; by: Contender }
  | { type: 'struck' | 'dazed'; victim: Contender }
  | { type: 'bounce'; ball: Ball; speed: number }
  | { type: 'golden' | 'expired'; ball: Ball }
  | { type: 'gift'; at: Spot }
  | { type: 'second'; left: number }
  | { type: 'start' | 'over' };

export type Announce = (news: News) => void;
