import type { Ball } from './Ball.js';

export const STREAK_SECONDS = 3.5;
export const GOLDEN_BONUS_SECONDS = 5;
const BALL_POINTS = 10;
const GOLDEN_POINTS = 50;
const PICKS_A_LEVEL = 3;
const TOP_MULTIPLIER = 4;
const FINISHER = 3;

/** What one swing earned. */
export interface Award {
  readonly points: number;
  readonly streak: number;
  readonly multiplier: number;
  /** This swing raised the multiplier. */
  readonly levelUp: boolean;
  /** It was the combo's last swing, which scores double. */
  readonly finisher: boolean;
  readonly bonusSeconds: number;
}

/** One side's score in a round. */
export class Tally {
  score = 0;
  balls = 0;
  /** Scoring swings in a row. */
  streak = 0;
  longestStreak = 0;
  mostInOneSwing = 0;
  streakSecondsLeft = 0;

  get multiplier(): number {
    return Math.min(TOP_MULTIPLIER, 1 + Math.floor(this.streak / PICKS_A_LEVEL));
  }

  /** In one swing the first ball is worth 10, the second 20, the third 30, and so on. */
  add(balls: readonly Ball[], swingNumber: number): Award {
    const before = this.multiplier;
    this.streak++;
    this.streakSecondsLeft = STREAK_SECONDS;
    const { multiplier, streak } = this;
    const goldens = balls.filter((ball) => ball.golden).length;
    const finisher = swingNumber === FINISHER;
    const base = (BALL_POINTS * balls.length * (balls.length + 1)) / 2 + goldens * GOLDEN_POINTS;
    const points = base * multiplier * (finisher ? 2 : 1);
    this.score += points;
    this.balls += balls.length;
    this.longestStreak = Math.max(this.longestStreak, streak);
    this.mostInOneSwing = Math.max(this.mostInOneSwing, balls.length);
    const bonusSeconds = goldens * GOLDEN_BONUS_SECONDS;
    return { points, streak, multiplier, levelUp: multiplier > before, finisher, bonusSeconds };
  }

  /** Ends the streak, and tells whether that cost a multiplier. */
  breakStreak(): boolean {
    const costly = this.multiplier > 1;
    this.streak = this.streakSecondsLeft = 0;
    return costly;
  }

  /** Runs the streak's clock, and tells whether a multiplier ran out. */
  pass(seconds: number): boolean {
    this.streakSecondsLeft -= seconds;
    return this.streakSecondsLeft <= 0 && this.breakStreak();
  }
}
