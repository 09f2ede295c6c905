import type { Hero } from '../../hero/Hero.js';
import type { BallField } from './BallField.js';

const FIRST_SECONDS = 8;
const BETWEEN_SECONDS = 15;

/** The onlookers answer a wave with a knot of balls, but not too often. */
export class Gifts {
  readonly retire: () => void;
  private secondsLeft = FIRST_SECONDS;

  constructor(hero: Hero, field: BallField) {
    this.retire = hero.animator.on('greet', () => {
      if (!this.ready) return;
      this.secondsLeft = BETWEEN_SECONDS;
      field.gift(hero);
    });
  }

  get ready(): boolean {
    return this.secondsLeft <= 0;
  }

  pass(seconds: number): void {
    this.secondsLeft -= seconds;
  }
}
