import { StateMachine, type State } from 'three-animator';
import { STAND_STILL, type Hero, type Intent } from '../../hero/Hero.js';
import { between, type Random } from '../../shell/seededRandom.js';
import { ahead, direction, distance } from './arena.js';
import type { Ball } from './Ball.js';
import type { BallField } from './BallField.js';
import { canPick, REACH } from './Judge.js';

export interface Skill {
  /** The share of the top speed at which it runs. */
  readonly push: number;
  /** About how long it dawdles after a swing. */
  readonly restSeconds: number;
  /** It seeks out knots and golden balls. Otherwise it takes the nearest, and leaves gold alone. */
  readonly greedy: boolean;
  /** It keeps away from balls that are this many metres or fewer from its opponent. */
  readonly courtesy: number;
}

export const SKILLS = {
  easy: { push: 0.65, restSeconds: 1.1, greedy: false, courtesy: 3 },
  hard: { push: 1, restSeconds: 0, greedy: true, courtesy: 0 },
} satisfies Record<string, Skill>;

const THINKING_SECONDS = 0.2;
const DAZED_SECONDS = 1.1;
/** After a daze, it cannot be dazed again for this long. */
const WARY_SECONDS = 2.5;
/** From the decision to swing until the hit. */
const WIND_UP_SECONDS = 0.3;

type Mood = 'Chase' | 'Swing' | 'Rest' | 'Dazed';

const STATES: Record<Mood, State<Bot, Mood>> = {
  Chase: {
    interval: THINKING_SECONDS,
    enter: (bot) => bot.chooseTarget(),
    update(bot, _seconds, machine) {
      bot.chooseTarget();
      if (bot.wouldHit()) machine.change('Swing');
    },
  },
  Swing: {
    interval: THINKING_SECONDS,
    enter: (bot) => bot.hero.animator.trigger('attack'),
    update(bot, _seconds, machine) {
      if (machine.timeInState > WIND_UP_SECONDS) machine.change(bot.skill.restSeconds > 0 ? 'Rest' : 'Chase');
    },
  },
  Rest: {
    interval: THINKING_SECONDS,
    enter: (bot) => bot.rest(),
    transitions: [{ to: 'Chase', when: (bot, machine) => machine.timeInState >= bot.restSeconds }],
  },
  Dazed: {
    interval: THINKING_SECONDS,
    enter(bot) {
      bot.rest();
      bot.hero.relax();
    },
    transitions: [{ to: 'Chase', when: (_bot, machine) => machine.timeInState >= DAZED_SECONDS }],
  },
};

/** Plays a hero. It thinks five times a second, and between thoughts only runs at its ball. */
export class Bot {
  restSeconds = 0;
  private readonly mind = new StateMachine<Bot, Mood>(this, STATES);
  private target: Ball | null = null;
  private warySeconds = 0;

  constructor(
    readonly hero: Hero,
    readonly skill: Skill,
    private readonly world: { field: BallField; opponent: Hero; random: Random },
  ) {}

  step(seconds: number): Intent {
    this.warySeconds -= seconds;
    this.mind.update(seconds);
    const { hero, target, skill } = this;
    if (!target || distance(hero, target) < REACH / 2) return STAND_STILL;
    const { x, z } = direction(hero, target);
    return { x: x * skill.push, z: z * skill.push };
  }

  /** Tells whether it took effect. */
  daze(): boolean {
    if (this.warySeconds > 0) return false;
    this.warySeconds = DAZED_SECONDS + WARY_SECONDS;
    this.mind.change('Dazed');
    return true;
  }

  rest(): void {
    this.target = null;
    this.restSeconds = this.skill.restSeconds * between(this.world.random, 0.5, 1.5);
  }

  chooseTarget(): void {
    let best = 0;
    this.target = null;
    for (const ball of this.world.field.balls) {
      const appeal = this.worth(ball) / (1 + distance(this.hero, ball)) ** 2;
      if (appeal > best) [best, this.target] = [appeal, ball];
    }
  }

  /** Whether a swing begun now would find the target in reach. */
  wouldHit(): boolean {
    const { hero, target } = this;
    if (!target) return false;
    if (distance(hero, target) < REACH / 2) return true;
    const travel = hero.rootedBySwing ? 0 : Math.hypot(hero.velocityX, hero.velocityZ) * WIND_UP_SECONDS;
    return canPick({ ...ahead(hero, hero.heading, travel * 0.8), heading: hero.heading }, target);
  }

  private worth(ball: Ball): number {
    const { field, opponent } = this.world;
    if (ball.y > 2 || distance(opponent, ball) < this.skill.courtesy) return 0;
    if (!this.skill.greedy) return ball.golden ? 0 : 1;
    return (ball.golden ? 3 : 0) + field.balls.filter((other) => distance(ball, other) < 1.1).length;
  }
}
