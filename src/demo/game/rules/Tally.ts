import type { Ball } from './Ball.js';

/** How long a streak waits for the next pick, at ×1, ×2, ×3 and ×4. */
const STREAK_SECONDS = [3.5, 2.8, 2.1, 1.5];
const GOLDEN_BONUS_SECONDS = 5;
const BALL_POINTS = 10;
const GOLDEN_POINTS = 50;
const PERFECT_POINTS = 40;
export const HEAP_POINTS = 1200;
const PICKS_A_LEVEL = 4;

/** The number of the combo's last swing. */
export const FINISHER = 3;

/** What one swing earned. */
export interface Award {
  readonly points: number;
  readonly streak: number;
  readonly multiplier: number;
  /** This swing raised the multiplier. */
  readonly levelUp: boolean;
  /** It was the combo's last swing or a spin, which scores double. */
  readonly finisher: boolean;
  readonly heap: boolean;
  /** It met a volleyed ball in the air. */
  readonly perfect: boolean;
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
  private streakSecondsLeft = 0;

  /** A swing that takes `heapSize` balls or more earns a bonus, which nothing multiplies. */
  constructor(private readonly heapSize = Infinity) {}

  get multiplier(): number {
    return Math.min(STREAK_SECONDS.length, 1 + Math.floor(this.streak / PICKS_A_LEVEL));
  }

  /** How much of the streak's wait is left, from 0 to 1. */
  get streakTimeLeft(): number {
    return Math.min(1, this.streakSecondsLeft / STREAK_SECONDS[this.multiplier - 1]);
  }

  /** In one swing the first ball is worth 10, the second 20, the third 30, and so on. */
  add(balls: readonly Ball[], swingNumber: number): Award {
    const before = this.multiplier;
    this.streak++;
    const { multiplier, streak } = this;
    this.streakSecondsLeft = STREAK_SECONDS[multiplier - 1];
    const goldens = balls.filter((ball) => ball.golden).length;
    const finisher = swingNumber >= FINISHER;
    const heap = balls.length >= this.heapSize;
    const perfects = balls.filter((ball) => ball.volleyed).length;
    const bonus = goldens * GOLDEN_POINTS + perfects * PERFECT_POINTS;
    const base = (BALL_POINTS * balls.length * (balls.length + 1)) / 2 + bonus;
    const points = base * multiplier * (finisher ? 2 : 1) + (heap ? HEAP_POINTS : 0);
    this.score += points;
    this.balls += balls.length;
    this.longestStreak = Math.max(this.longestStreak, streak);
    this.mostInOneSwing = Math.max(this.mostInOneSwing, balls.length);
    const bonusSeconds = goldens * GOLDEN_BONUS_SECONDS;
    return {
      points,
      streak,
      multiplier,
      levelUp: multiplier > before,
      finisher,
      heap,
      perfect: perfects > 0,
      bonusSeconds,
    };
  }

  /** Gives the streak its longest wait, whatever its level. */
  prolongStreak(): void {
    this.streakSecondsLeft = STREAK_SECONDS[0];
  }

  /** Raises the multiplier by one, as four picks would. */
  raiseStreak(): void {
    this.streak += PICKS_A_LEVEL;
    this.prolongStreak();
  }

  /** Ends the streak, and tells whether that cost a multiplier. */
  breakStreak(): boolean {
    const costly = this.multiplier > 1;
    this.streak = this.streakSecondsLeft = 0;
    return costly;
  }

  /** Runs the streak's clock, and tells whether a multiplier ran out. */
  step(seconds: number): boolean {
    this.streakSecondsLeft -= seconds;
    return this.streakSecondsLeft <= 0 && this.breakStreak();
  }
}
