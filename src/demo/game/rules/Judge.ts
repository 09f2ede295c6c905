import { ahead, direction, distance, type Spot } from './arena.js';
import type { Ball } from './Ball.js';
import type { BallField } from './BallField.js';
import type { Contender } from './Contender.js';
import type { Announce } from './News.js';

export const REACH = 1.5;
/** Radians to either side of straight ahead. */
export const HALF_ARC = (80 * Math.PI) / 180;
const HIGHEST_BALL = 2.4;

type Stance = Spot & { readonly heading: number };

function inArc(stance: Stance, target: Spot): boolean {
  if (distance(stance, target) > REACH) return false;
  const facing = ahead({ x: 0, z: 0 }, stance.heading, 1);
  const towards = direction(stance, target);
  return facing.x * towards.x + facing.z * towards.z >= Math.cos(HALF_ARC);
}

export function canPick(stance: Stance, ball: Ball): boolean {
  return ball.y <= HIGHEST_BALL && inArc(stance, ball);
}

/** The only one who scores balls. He listens for each contender's hit event; they know nothing of him. */
export class Judge {
  private readonly undos: (() => void)[];

  constructor(
    private readonly contenders: readonly Contender[],
    private readonly field: BallField,
    private readonly announce: Announce,
  ) {
    this.undos = contenders.map((by) =>
      by.hero.animator.on('hit', ({ data }) => this.rule(by, Number(data))),
    );
  }

  retire(): void {
    for (const undo of this.undos) undo();
  }

  private rule(by: Contender, swingNumber: number): void {
    const { announce } = this;
    announce({ type: 'swing', by, number: swingNumber });
    const victim = this.contenders.find((other) => other !== by && inArc(by.hero, other.hero));
    if (victim) {
      victim.hero.animator.trigger('flinch');
      announce({ type: 'struck', victim });
    }
    const balls = this.field.take((ball) => canPick(by.hero, ball));
    if (balls.length > 0) {
      announce({ type: 'pick', by, balls, award: by.tally.add(balls, swingNumber) });
    } else if (swingNumber === 1 && !victim && by.tally.breakStreak()) {
      // Only an opening swing counts as a miss, so that carrying on a combo is never a risk.
      announce({ type: 'streak lost', by });
    }
  }
}
