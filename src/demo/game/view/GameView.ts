import { Fog, MathUtils, type Scene } from 'three';
import { HeroBody } from '../../hero/HeroBody.js';
import type { DemoCharacter } from '../../shell/DemoCharacter.js';
import { Environment } from '../../shell/Environment.js';
import type { SceneContext } from '../../shell/SceneContext.js';
import { Arena } from '../arena/Arena.js';
import type { Game } from '../rules/Game.js';
import { Balls } from './Balls.js';
import { Feedback, SIDE_COLORS } from './Feedback.js';
import { GameCamera } from './GameCamera.js';
import { Trail } from './Trail.js';
import type { ViewClock } from '../../shell/effects/ViewClock.js';

/** Everything of the game that is drawn in 3D. It reads the rules and never changes them. */
export class GameView {
  readonly camera = new GameCamera();
  readonly world: Scene;
  readonly player: HeroBody;
  private readonly rival: HeroBody;
  private readonly arena = new Arena();
  private readonly haze = new Fog('#cfe3f7');
  private readonly feedback: Feedback;
  private readonly balls: Balls;
  private readonly trails: Trail[];

  constructor(
    private readonly game: Game,
    rivalCharacter: DemoCharacter,
    private readonly context: SceneContext,
    clock: ViewClock,
  ) {
    const environment = new Environment(context, { shadowReach: 10 });
    this.player = new HeroBody(game.hero, context.character, context, environment);
    this.rival = new HeroBody(game.rival, rivalCharacter, context, environment);
    this.feedback = new Feedback(game, context.shell, this.camera, clock);
    this.balls = new Balls(game, context, this.feedback.particles);
    this.trails = [
      new Trail(this.player, SIDE_COLORS.player, clock),
      new Trail(this.rival, SIDE_COLORS.rival, clock),
    ];
    environment.world.fog = this.haze;
    this.world = environment.world.add(
      this.arena,
      this.balls,
      ...this.feedback.objects,
      ...this.trails.map(({ mesh }) => mesh),
    );
    this.step(0);
  }

  /** Call after each step of the game, unless it is paused. */
  step(seconds: number): void {
    this.player.follow();
    this.rival.follow();
    this.balls.step(seconds);
    for (const trail of this.trails) trail.record();
  }

  draw(now: number, seconds: number): void {
    const { phase, round, settings } = this.game;
    const calm = this.context.shell.reducedMotion;
    this.rival.visible = (round?.settings ?? settings).rival !== 'off';
    this.camera.track(this.player.position, phase === 'title' || phase === 'over', calm, now, seconds);
    // In the close-up, haze sets the hero off from the busy stands behind him.
    this.haze.near = MathUtils.lerp(30, 5, this.camera.close);
    this.haze.far = MathUtils.lerp(140, 75, this.camera.close);
    this.arena.animate(calm ? 0 : now, this.feedback.excitement(now));
    this.feedback.draw(now);
    for (const trail of this.trails) trail.draw(now);
  }

  dispose(): void {
    this.player.dispose();
    this.rival.dispose();
  }
}
