import { StateMachine, type State } from 'three-animator';
import { STAND_STILL, type Hero, type Intent } from '../../hero/Hero.js';
import { RUN_PACE } from '../../hero/heroController.js';
import { between, type Random } from '../../shell/seededRandom.js';
import { direction, distance } from './arena.js';
import type { Ball } from './Ball.js';
import type { BallField } from './BallField.js';
import type { Contender } from './Contender.js';
import { canPick, REACH } from './Judge.js';

interface Skill {
  /** The share of the top speed at which it runs. */
  readonly push: number;
  /** About how long it dawdles after a swing. With no rest, it chains combos. */
  readonly restSeconds: number;
  /** It seeks out knots and golden balls. Otherwise it takes the nearest, and leaves gold alone. */
  readonly greedy: boolean;
  /** It keeps away from balls that are this many metres or fewer from its opponent. */
  readonly courtesy: number;
}

const SKILLS = {
  relaxed: { push: 0.65, restSeconds: 1.1, greedy: false, courtesy: 3 },
  keen: { push: 1, restSeconds: 0, greedy: true, courtesy: 0 },
} satisfies Record<string, Skill>;

/** The easy rival makes an effort only while its score is below this share of the player's. */
const EASY_SHARE = 0.7;
const THINKING_SECONDS = 0.1;
const CLOSE_METRES = 0.75;
const COMBO_METRES = 3.4;
const CREEP = 0.15;
const DAZED_SECONDS = 1.1;
/** After a daze, it cannot be dazed again for this long. */
const WARY_SECONDS = 2.5;
/** From the decision to swing until the hit. */
const WIND_UP_SECONDS = 0.3;

type BotState = 'Chase' | 'Swing' | 'Rest' | 'Dazed';

const STATES: Record<BotState, State<Bot, BotState>> = {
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
      if (machine.timeInState < WIND_UP_SECONDS) return;
      if (bot.skill.restSeconds > 0) return machine.change('Rest');
      machine.change(bot.wantsCombo() ? 'Swing' : 'Chase');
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

/** Plays a hero. It thinks ten times a second, and between thoughts only runs at its ball. */
export class Bot {
  restSeconds = 0;
  private readonly machine = new StateMachine<Bot, BotState>(this, STATES);
  private target: Ball | null = null;
  private warySeconds = 0;

  constructor(
    private readonly self: Contender,
    private readonly level: 'easy' | 'hard',
    private readonly world: { field: BallField; opponent: Contender; random: Random },
  ) {}

  get hero(): Hero {
    return this.self.hero;
  }

  get skill(): Skill {
    const isFarBehind = this.self.tally.score < EASY_SHARE * this.world.opponent.tally.score;
    return this.level === 'hard' || isFarBehind ? SKILLS.keen : SKILLS.relaxed;
  }

  step(seconds: number): Intent {
    this.warySeconds -= seconds;
    this.machine.update(seconds);
    const { hero, target, skill } = this;
    if (!target) return STAND_STILL;
    // Close up it creeps, which still turns it to the ball but does not carry it past.
    const push = distance(hero, target) < CLOSE_METRES ? CREEP : skill.push;
    const { x, z } = direction(hero, target);
    return { x: x * push, z: z * push };
  }

  /** Tells whether it took effect. */
  daze(): boolean {
    if (this.warySeconds > 0) return false;
    this.warySeconds = DAZED_SECONDS + WARY_SECONDS;
    this.machine.change('Dazed');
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
    if (hero.rootedBySwing) return canPick(hero, target);
    // It turns and runs on through the wind-up. The margin allows for a ball that rolls.
    return distance(hero, target) < REACH + 0.75 * this.skill.push * RUN_PACE * WIND_UP_SECONDS;
  }

  /** A follow-up swing risks nothing, so it chains whenever another ball is a stride or two away. */
  wantsCombo(): boolean {
    const { hero } = this;
    this.chooseTarget();
    const canChain = hero.swinging && !hero.rootedBySwing && hero.animator.state('Arms').name !== 'Attack3';
    return canChain && this.target !== null && distance(hero, this.target) < COMBO_METRES;
  }

  private worth(ball: Ball): number {
    const { field, opponent } = this.world;
    if (ball.y > 2 || ball.velocityY > 2 || distance(opponent.hero, ball) < this.skill.courtesy) return 0;
    if (!this.skill.greedy) return ball.golden ? 0 : 1;
    return (ball.golden ? 3 : 0) + field.balls.filter((other) => distance(ball, other) < 1.1).length;
  }
}
