import { ahead, ARENA_RADIUS, CENTRE } from './arena.js';
import { Ball } from './Ball.js';
import type { BallField } from './BallField.js';
import type { Contender } from './Contender.js';
import type { Notify } from './GameMessage.js';

const FIRST_SECONDS = 8;
const BETWEEN_SECONDS = 15;
const FLIGHT_SECONDS = 0.95;

/** The onlookers answer a wave with some balls, but not too often. */
export class Gifts {
  readonly dispose: () => void;
  /** Until they will answer. It goes on falling below 0. */
  secondsLeft = FIRST_SECONDS;

  constructor({ hero, tally }: Contender, field: BallField, notify: Notify) {
    this.dispose = hero.animator.on('greet', () => {
      if (!this.ready) return;
      this.secondsLeft = BETWEEN_SECONDS;
      field.lobFan(
        hero,
        FLIGHT_SECONDS,
        (angle) => new Ball(ahead(CENTRE, Math.PI + angle, ARENA_RADIUS + 2), 2.5),
      );
      notify({ type: 'gift', at: ahead(hero, hero.heading, 1) });
      // He stands rooted until they land, which must not cost him his streak.
      tally.prolongStreak();
    });
  }

  get ready(): boolean {
    return this.secondsLeft <= 0;
  }

  step(seconds: number): void {
    this.secondsLeft -= seconds;
  }
}
