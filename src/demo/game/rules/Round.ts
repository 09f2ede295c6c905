import type { Hero, Intent } from '../../hero/Hero.js';
import { seededRandom } from '../../shell/seededRandom.js';
import { direction, distance, keepInside } from './arena.js';
import { HERO_RADIUS } from './Ball.js';
import { BallField } from './BallField.js';
import { Bot, SKILLS } from './Bot.js';
import type { Contender } from './Contender.js';
import { Gifts } from './Gifts.js';
import { Judge } from './Judge.js';
import type { Announce, News } from './News.js';
import type { Settings } from './Settings.js';
import { Tally } from './Tally.js';

export const ROUND_SECONDS = 60;
/** The last seconds, which are counted aloud. */
export const HURRY_SECONDS = 10;
const HIT_STOP_SECONDS = 0.04;
const HIT_STOP_SECONDS_A_BALL = 0.015;

/** One minute of play. The same seed, settings and inputs give the same round. */
export class Round {
  timeLeft = ROUND_SECONDS;
  readonly player: Contender;
  readonly rival: (Contender & { readonly bot: Bot }) | null = null;
  readonly field: BallField;
  readonly gifts: Gifts;
  private readonly contenders: Contender[];
  private readonly judge: Judge;
  private frozenSeconds = 0;

  constructor(
    hero: Hero,
    rival: Hero,
    readonly settings: Settings,
    seed: number,
    private readonly announce: Announce,
  ) {
    const relay = (news: News) => {
      this.heed(news);
      announce(news);
    };
    hero.rootedBySwing = rival.rootedBySwing = settings.classic;
    this.player = { side: 'player', hero, tally: new Tally() };
    this.contenders = [this.player];
    this.field = new BallField(seededRandom(seed), settings.rival === 'off' ? [hero] : [hero, rival], relay);
    if (settings.rival !== 'off') {
      const world = { field: this.field, opponent: hero, random: seededRandom(~seed) };
      this.rival = {
        side: 'rival',
        hero: rival,
        tally: new Tally(),
        bot: new Bot(rival, SKILLS[settings.rival], world),
      };
      this.contenders.push(this.rival);
    }
    this.judge = new Judge(this.contenders, this.field, relay);
    this.gifts = new Gifts(this.player, this.field);
  }

  get outcome(): 'won' | 'lost' | 'drawn' | 'solo' {
    if (!this.rival) return 'solo';
    const lead = this.player.tally.score - this.rival.tally.score;
    return lead > 0 ? 'won' : lead < 0 ? 'lost' : 'drawn';
  }

  step(seconds: number, intent: Intent): void {
    this.countDown(seconds);
    this.gifts.pass(seconds);
    // Hit-stop: everyone takes a step of no length, so that a press made during it still counts.
    const flowing = this.frozenSeconds > 0 ? 0 : seconds;
    this.frozenSeconds -= seconds;
    this.player.hero.step(flowing, intent);
    keepInside(this.player.hero, HERO_RADIUS);
    if (flowing === 0) return;
    this.stepRival(seconds);
    this.field.step(seconds);
    for (const by of this.contenders) if (by.tally.pass(seconds)) this.announce({ type: 'streak lost', by });
  }

  /** Nothing scores after this. */
  end(): void {
    this.judge.retire();
    this.gifts.retire();
  }

  private stepRival(seconds: number): void {
    if (!this.rival) return;
    const { hero: rival, bot } = this.rival;
    rival.step(seconds, bot.step(seconds));
    // The rival alone gives way, so that nothing but the player ever moves the hero.
    const overlap = Math.max(0, 2 * HERO_RADIUS - distance(rival, this.player.hero));
    const away = direction(this.player.hero, rival);
    rival.x += away.x * overlap;
    rival.z += away.z * overlap;
    keepInside(rival, HERO_RADIUS);
  }

  private countDown(seconds: number): void {
    const before = Math.ceil(this.timeLeft);
    // Rounding must not leave a sliver of time that needs one more step.
    this.timeLeft = this.timeLeft - seconds < 1e-9 ? 0 : this.timeLeft - seconds;
    const left = Math.ceil(this.timeLeft);
    if (left < before && left > 0 && left <= HURRY_SECONDS) this.announce({ type: 'second', left });
  }

  private heed(news: News): void {
    if (news.type === 'struck' && news.victim === this.rival && this.rival.bot.daze()) {
      this.announce({ type: 'dazed', victim: this.rival });
    }
    if (news.type === 'pick' && news.by === this.player) {
      this.timeLeft += news.award.bonusSeconds;
      this.frozenSeconds = HIT_STOP_SECONDS + HIT_STOP_SECONDS_A_BALL * Math.min(news.balls.length, 4);
    }
  }
}
