import { Vector3, type Camera, type Vector3Like } from 'three';
import { element } from '../../../common/dom/element.js';
import type { News } from '../rules/News.js';
import type { ViewClock } from '../../shell/effects/ViewClock.js';

const SECONDS = 0.9;
const HAULS = ['', '', 'Double!', 'Triple!', 'Quadruple!'];

interface Popup {
  readonly view: HTMLElement;
  readonly at: Vector3Like;
  readonly born: number;
}

/** Words and points that spring up from a place in the arena. */
export class Popups {
  readonly view = element('div', { className: 'popups', ariaHidden: 'true' });
  private readonly live = new Set<Popup>();
  private readonly point = new Vector3();

  constructor(private readonly clock: ViewClock) {}

  hear(news: News): void {
    if (news.type === 'pick') {
      const { points, finisher, bonusSeconds } = news.award;
      const { hero, side } = news.by;
      if (side === 'rival') return this.add('rival', hero, `+${points}`);
      const words = [
        bonusSeconds ? `+${bonusSeconds} seconds!` : '',
        HAULS[news.balls.length] ?? 'What a haul!',
        finisher ? 'Finisher ×2' : '',
      ].filter(Boolean);
      this.add(
        words.length > 0 ? 'big' : '',
        hero,
        `+${points}`,
        ...words.map((word) => element('small', {}, word)),
      );
    } else if (news.type === 'streak lost' && news.by.side === 'player') {
      this.add('quiet', news.by.hero, 'Streak lost');
    } else if (news.type === 'start') {
      this.add('big', { x: 0, z: 0 }, 'Go!');
    } else if (news.type === 'gift') {
      this.add('quiet', news.at, 'Catch!');
    } else if (news.type === 'dazed') {
      this.add('quiet', news.victim.hero, 'Bonk!');
    }
  }

  draw(camera: Camera, now: number, calm: boolean): void {
    this.sweep();
    for (const { view, at, born } of this.live) {
      const progress = Math.max(0, now - born) / SECONDS;
      const { x, y } = this.point.copy(at).project(camera);
      const rise = calm ? 0 : 4.5 * (1 - (1 - progress) ** 3);
      const spring = calm ? 1 : 1 - 0.6 * Math.exp(-11 * progress) * Math.cos(24 * progress);
      // Clear of the screen's sides and of the scoreboard.
      const down = Math.max(50 - y * 50 - rise, 26);
      const across = Math.min(Math.max(50 + x * 50, 14), 86);
      view.style.transform = `translate(${across}cqw, ${down}cqh) translate(-50%, -100%) scale(${spring})`;
      view.style.opacity = String(Math.min(1, (1 - progress) * 4));
    }
  }

  private add(kind: string, { x, z }: { x: number; z: number }, ...content: (string | Node)[]): void {
    this.sweep();
    const view = element('div', { className: `outlined ${kind}` }, ...content);
    this.view.append(view);
    this.live.add({ view, at: { x, y: 2, z }, born: this.clock.now });
  }

  private sweep(): void {
    for (const popup of this.live) {
      if (this.clock.now - popup.born < SECONDS) continue;
      popup.view.remove();
      this.live.delete(popup);
    }
  }
}
