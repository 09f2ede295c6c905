import { element, setText } from '../../../common/dom/element.js';
import type { News } from '../rules/News.js';
import { HURRY_SECONDS, ROUND_SECONDS, type Round } from '../rules/Round.js';

import type { ViewClock } from '../../shell/effects/ViewClock.js';

const CALL_SECONDS = 1.8;
const TIP_SECONDS = 4;

export function formatScore(score: number): string {
  return score.toLocaleString('en');
}

/** The strip along the top in play: score and streak, the clock, the rival, and a line that calls the action. */
export class Scoreboard {
  private readonly score = element('strong');
  private readonly rivalScore = element('strong');
  private readonly rivalLabel = element('span', { className: 'label' });
  private readonly rival = element('div', { className: 'side rival' }, this.rivalLabel, this.rivalScore);
  private readonly multiplier = element('b');
  private readonly streak = element('div', { className: 'streak' }, this.multiplier, element('i'));
  private readonly seconds = element('strong');
  private readonly timer = element('div', { className: 'timer', role: 'timer' }, this.seconds);
  private readonly call = element('div', { className: 'call' });
  private readonly tip = element('div', { className: 'tip chip' }, 'Wave, and the crowd throws you balls');
  /** When each element last had reason to jump. */
  private readonly bumps = new Map<HTMLElement, number>();
  readonly view: HTMLElement;

  constructor(
    private readonly clock: ViewClock,
    onPause: () => void,
  ) {
    const label = element('span', { className: 'label' }, 'Score');
    this.view = element(
      'div',
      { className: 'scoreboard' },
      element('div', { className: 'side' }, label, this.score, this.streak),
      this.timer,
      this.rival,
      element('button', { className: 'button pause', ariaLabel: 'Pause', onclick: onPause }),
      this.call,
      this.tip,
    );
  }

  hear(news: News): void {
    if (news.type === 'golden') this.announce('Golden ball!');
    if (news.type === 'second') this.bump(this.timer);
    if (news.type === 'second' && news.left === HURRY_SECONDS) this.announce('Hurry!');
    if (news.type !== 'pick') return;
    if (news.by.side === 'rival') return this.bump(this.rivalScore);
    this.bump(this.score);
    if (news.award.levelUp) this.bump(this.streak);
    if (news.award.bonusSeconds) this.bump(this.timer);
  }

  draw({ player: { tally }, rival, timeLeft, settings, gifts }: Round, now: number, calm: boolean): void {
    setText(this.score, formatScore(tally.score));
    setText(this.multiplier, `×${tally.multiplier}`);
    this.streak.style.setProperty('--left', String(tally.fuse));
    this.streak.dataset.level = String(tally.streak && tally.multiplier);
    setText(this.seconds, String(Math.ceil(timeLeft - 1e-6)));
    this.timer.style.setProperty('--left', (timeLeft / ROUND_SECONDS).toFixed(3));
    this.timer.classList.toggle('hurry', timeLeft <= HURRY_SECONDS);
    this.rival.style.visibility = rival ? '' : 'hidden';
    setText(this.rivalLabel, `Rival · ${settings.rival}`);
    setText(this.rivalScore, formatScore(rival?.tally.score ?? 0));
    this.tip.hidden = !gifts.ready || gifts.secondsReady > TIP_SECONDS;
    this.view.classList.toggle('gift-ready', gifts.ready);
    for (const [target, since] of this.bumps) {
      const age = Math.max(0, now - since);
      target.style.scale = calm || age > 0.6 ? '' : String(1 + 0.4 * Math.exp(-10 * age));
      if (target === this.call)
        target.style.opacity = String(Math.min(1, Math.max(0, (CALL_SECONDS - age) * 4)));
    }
  }

  private announce(text: string): void {
    this.call.textContent = text;
    this.bump(this.call);
  }

  private bump(target: HTMLElement): void {
    this.bumps.set(target, this.clock.now);
  }
}
