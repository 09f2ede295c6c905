import { ahead, CENTRE, distance, ring, type Spot } from '../../rules/arena.js';
import { Ball } from '../../rules/Ball.js';
import type { GameMessage, Prompt } from '../../rules/GameMessage.js';
import { FLAT } from '../../rules/ground.js';
import type { Mode, Playfield, Rules } from '../../rules/Mode.js';
import { SOLO } from '../../rules/Settings.js';
import { FINISHER } from '../../rules/Tally.js';

export const GOAL_RADIUS = 0.9;
/** Once the balls are gone, a step waits this long for the rest of a combo before it is set again. */
const GRACE_SECONDS = 1.1;

interface Step extends Pick<Prompt, 'text' | 'control' | 'goal'> {
  readonly balls?: readonly Spot[];
  /** What the player must do, beyond clearing the balls. */
  readonly passes?: (message: GameMessage) => boolean;
  /** Shown when the balls are gone and the step is not passed. */
  readonly retry?: string;
}

/** One lap of the yard, each step beginning near where the last one ends. */
const STEPS: readonly Step[] = [
  { text: 'Run to the ring.', control: 'stick', goal: { x: -3, z: 1.2 } },
  {
    text: 'Swing at the ball. The hit lands halfway through.',
    control: 'attack',
    balls: [{ x: -4.4, z: -1.4 }],
  },
  {
    text: 'Take all three in one swing, for 10 + 20 + 30.',
    control: 'attack',
    balls: ring({ x: -3, z: -4 }, 0, 3),
  },
  {
    text: 'Run down the row and tap three times. The third swing scores double.',
    retry: 'Once more: three quick taps make a combo.',
    control: 'attack',
    balls: [-0.6, 1, 2.6].map((x) => ({ x, z: -3.8 })),
    passes: (message) => message.type === 'swing' && message.number === FINISHER,
  },
  {
    text: 'Keep picking, with no miss, to build a streak of ×2.',
    retry: 'Once more: be quick, and swing only when a ball has a white ring.',
    control: 'attack',
    balls: [2, 1.55, 1.1, 0.65, 0.2, -0.25].map((angle) => ahead(CENTRE, angle, 4.6)),
    passes: (message) => message.type === 'pick' && message.award.multiplier > 1,
  },
  {
    text: 'Wave, and the crowd throws you balls. Your streak waits.',
    control: 'wave',
    passes: (message) => message.type === 'gift',
  },
];

/** Teaches one thing at a time, by having the player do it. */
export class Lesson implements Rules {
  finished = false;
  private index = -1;
  private passed = false;
  private secondsEmpty = 0;
  private scoreAtStart = 0;

  constructor(private readonly playfield: Playfield) {}

  /** The place to run to, if this step has one. */
  get goal(): Spot | undefined {
    return STEPS[this.index]?.goal;
  }

  step(seconds: number): void {
    if (this.index < 0) return this.begin(0);
    const { player, field } = this.playfield;
    const { goal, retry } = STEPS[this.index];
    if (goal ? distance(player.hero, goal) > GOAL_RADIUS : field.balls.length > 0) return;
    this.secondsEmpty += seconds;
    const isLast = this.index === STEPS.length - 1;
    if (this.passed && !isLast) return this.begin(this.index + 1);
    if (this.secondsEmpty < GRACE_SECONDS) return;
    if (this.passed) this.finished = true;
    else if (retry) this.repeat(retry);
  }

  onMessage(message: GameMessage): void {
    if (message.type === 'pick') this.secondsEmpty = 0;
    if (message.type === 'gift')
      this.prompt({ text: 'Let them land, and take all four in one swing.', control: 'attack' });
    this.passed ||= STEPS[this.index]?.passes?.(message) ?? false;
  }

  private begin(index: number, text = STEPS[index].text): void {
    const { player, field, gifts } = this.playfield;
    const { control, goal, balls = [], passes } = STEPS[index];
    this.index = index;
    this.passed = !passes;
    this.secondsEmpty = 0;
    this.scoreAtStart = player.tally.score;
    // Reading the prompt should not cost the streak.
    player.tally.prolongStreak();
    gifts.secondsLeft = control === 'wave' ? 0 : Infinity;
    field.balls.push(...balls.map((spot, order) => new Ball(spot, 1.6 + order * 0.3)));
    this.prompt({ text, control, goal });
  }

  private prompt(words: Pick<Prompt, 'text' | 'control' | 'goal'>): void {
    this.playfield.notify({
      type: 'prompt',
      prompt: { ...words, step: this.index + 1, steps: STEPS.length },
    });
  }

  /** The failed try's points and streak are taken back, or failing on purpose would pay. */
  private repeat(text: string): void {
    const { tally } = this.playfield.player;
    tally.score = this.scoreAtStart;
    tally.breakStreak();
    this.begin(this.index, text);
  }
}

export const LESSON: Mode<Lesson> = {
  seconds: Infinity,
  ground: FLAT,
  settings: SOLO,
  createRules: (playfield) => new Lesson(playfield),
};
