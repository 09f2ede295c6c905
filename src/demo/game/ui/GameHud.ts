import type { PerspectiveCamera } from 'three';
import type { SceneContext } from '../../shell/SceneContext.js';
import type { Game } from '../rules/Game.js';
import type { ViewClock } from '../../shell/effects/ViewClock.js';
import { Menus } from './Menus.js';
import { Pointers } from './Pointers.js';
import { Popups } from './Popups.js';
import type { Saves } from './Saves.js';
import { Scoreboard } from './Scoreboard.js';
import './hud.css';
import './menus.css';

/** Everything of the game that is HTML. */
export class GameHud {
  private readonly pointers = new Pointers();
  private readonly popups: Popups;
  private readonly scoreboard: Scoreboard;
  private readonly menus: Menus;

  constructor(
    private readonly game: Game,
    saves: Saves,
    private readonly context: SceneContext,
    clock: ViewClock,
  ) {
    this.popups = new Popups(clock);
    this.menus = new Menus(game, saves, () => context.shell.redraw());
    this.scoreboard = new Scoreboard(clock, () => {
      game.pause();
      context.shell.redraw();
    });
    game.listen((news) => {
      this.popups.hear(news);
      this.scoreboard.hear(news);
    });
    context.hud.classList.add('game');
    context.hud.prepend(this.pointers.view, this.scoreboard.view, this.popups.view, this.menus.view);
  }

  draw(camera: PerspectiveCamera, now: number): void {
    const { phase, round, hero } = this.game;
    const calm = this.context.shell.reducedMotion;
    if (this.context.hud.dataset.phase !== phase) this.context.hud.dataset.phase = phase;
    this.menus.draw();
    if (!round || phase === 'over') return;
    this.scoreboard.draw(round, now, calm);
    this.popups.draw(camera, now, calm);
    this.pointers.draw(camera, hero, round.field.balls);
  }
}
