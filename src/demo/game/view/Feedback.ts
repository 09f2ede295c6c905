import type { Object3D } from 'three';
import type { Hero } from '../../hero/Hero.js';
import { playStep, playWhoosh } from '../../shell/soundEffects.js';
import { palette } from '../../shell/palette.js';
import type { Shell } from '../../shell/Shell.js';
import { ahead, distance, type Spot } from '../rules/arena.js';
import type { Game } from '../rules/Game.js';
import { REACH } from '../rules/Judge.js';
import type { News } from '../rules/News.js';
import type { GameCamera } from './GameCamera.js';
import { Particles } from '../../shell/effects/Particles.js';
import { playNews } from './playNews.js';
import { Ripples } from './Ripples.js';
import { CONFETTI, DUST, SLAM, SPARKS, STAR } from '../../shell/effects/sprays.js';
import type { ViewClock } from '../../shell/effects/ViewClock.js';

export const SIDE_COLORS = { player: '#ffdd70', rival: '#6ff0e2' };

/** Turns news and animation events into sparks, dust, shakes, sounds and cheers. */
export class Feedback {
  readonly particles: Particles;
  private readonly ripples: Ripples;
  private cheeredAt = -Infinity;

  constructor(
    private readonly game: Game,
    private readonly shell: Shell,
    private readonly camera: GameCamera,
    private readonly clock: ViewClock,
  ) {
    this.particles = new Particles(clock);
    this.ripples = new Ripples(clock);
    for (const hero of [game.hero, game.rival]) this.listenTo(hero);
    game.listen((news) => {
      playNews(shell.sound, news, game);
      this.show(news);
    });
  }

  get objects(): Object3D[] {
    return [this.particles.mesh, this.ripples.group];
  }

  /** How high the onlookers hop, from 0 to 1. */
  excitement(now: number): number {
    if (this.game.phase === 'over') return 1;
    return Math.min(1, 2 * Math.exp(this.cheeredAt - now));
  }

  draw(now: number): void {
    this.particles.draw(now);
    this.ripples.draw(now);
  }

  private listenTo(hero: Hero): void {
    const { sound } = this.shell;
    const loudness = () => 1 / (1 + distance(hero, this.game.hero) * 0.6);
    hero.animator.on('step', ({ data, weight }) => {
      if (weight < 0.3) return;
      playStep(sound, loudness() * weight);
      const foot = ahead(hero, hero.heading + (data === 'left' ? 1 : -1), 0.18);
      this.particles.emit(DUST, { ...foot, y: 0.06 });
    });
    hero.animator.on('blade', ({ phase, data }) => {
      if (phase === 'open') playWhoosh(sound, loudness(), [1, 1.2, 0.75][Number(data) - 1]);
    });
    hero.animator.on('greet', () => (this.cheeredAt = this.clock.now));
  }

  private show(news: News): void {
    const { particles, ripples, camera } = this;
    switch (news.type) {
      case 'swing': {
        const { hero, side } = news.by;
        ripples.arc(hero, REACH, side === 'player' ? palette.cream : SIDE_COLORS.rival);
        if (news.number < 3) return;
        const impact = ahead(hero, hero.heading, 1);
        particles.emit(SLAM, { ...impact, y: 0.1 }, 0.03);
        ripples.ring(impact, 1.7, palette.cream);
        return camera.shake(0.07);
      }
      case 'pick':
        for (const ball of news.balls) {
          particles.emit(SPARKS, ball);
          ripples.ring(ball, ball.golden ? 3 : 0.9, SIDE_COLORS[news.by.side]);
        }
        if (news.by.side === 'rival') return;
        if (news.balls.length > 1 || news.award.levelUp || news.award.bonusSeconds)
          this.cheeredAt = this.clock.now;
        return camera.shake(0.02 + 0.02 * Math.min(news.balls.length, 4));
      case 'struck':
        return particles.emit(SPARKS, { x: news.victim.hero.x, y: 1.1, z: news.victim.hero.z });
      case 'dazed':
        return this.circleStars(news.victim.hero);
      case 'bounce':
        if (news.speed > 7) particles.emit(DUST, news.ball);
        return;
      case 'gift':
        return ripples.ring(news.at, 1.4, palette.cream);
      case 'over':
        // It covers their jump back to their marks.
        particles.emit(SLAM, { x: 0, y: 0.4, z: 0 });

        if (this.game.round!.outcome !== 'lost' && !this.shell.reducedMotion) this.celebrate();
    }
  }

  private circleStars(at: Spot): void {
    for (let star = 0; star < 22; star++)
      this.particles.emit(STAR, { ...ahead(at, star * 0.7, 0.42), y: 2 }, star * 0.045);
  }

  private celebrate(): void {
    const { x, z } = this.game.hero;
    for (let burst = 0; burst < 8; burst++) {
      this.particles.emit(CONFETTI, { x: x + (burst % 2 ? 1 : -1), y: 2, z: z - 0.4 }, 0.5 + burst * 0.4);
    }
  }
}
