import type { BallField } from './BallField.js';
import type { Contender } from './Contender.js';

const FIRST_SECONDS = 8;
const BETWEEN_SECONDS = 15;

/** The onlookers answer a wave with some balls, but not too often. */
export class Gifts {
  readonly retire: () => void;
  private secondsLeft = FIRST_SECONDS;

  constructor({ hero, tally }: Contender, field: BallField) {
    this.retire = hero.animator.on('greet', () => {
      if (!this.ready) return;
      this.secondsLeft = BETWEEN_SECONDS;
      field.gift(hero);
      // He stands rooted until they land, which must not cost him his streak.
      tally.prolongStreak();
    });
  }

  get ready(): boolean {
    return this.secondsLeft <= 0;
  }

  get secondsReady(): number {
    return -this.secondsLeft;
  }

  pass(seconds: number): void {
    this.secondsLeft -= seconds;
  }
}
