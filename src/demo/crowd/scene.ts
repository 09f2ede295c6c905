import { Group, type Fog } from 'three';
import type { DemoCharacter } from '../shell/DemoCharacter.js';
import type { DemoScene } from '../shell/DemoScene.js';
import { disposeTree } from '../shell/disposeTree.js';
import { Particles } from '../shell/effects/Particles.js';
import { SPARKS } from '../shell/effects/sprays.js';
import { ViewClock } from '../shell/effects/ViewClock.js';
import { Environment } from '../shell/Environment.js';
import type { SceneContext } from '../shell/SceneContext.js';
import { createField } from './createField.js';
import type { Knight } from './Knight.js';
import { knightOn, Lookout } from './Lookout.js';
import { Melee } from './Melee.js';
import { Meter } from './Meter.js';
import { MOST_KNIGHTS, Panel } from './Panel.js';
import { Props } from './Props.js';
import { crowdTroop, plainTroop, type Troop } from './Troop.js';

const FIRST_COUNT = 300;
/** Metres from the followed knight within which a hit makes sparks. */
const SPARK_RANGE = 18;
/** A slower frame slows the play down, so that nobody leaps past his ball. */
const LONGEST_STEP_SECONDS = 0.1;

export function createScene(context: SceneContext): DemoScene {
  return new CrowdScene(context);
}

class CrowdScene implements DemoScene {
  readonly stepSeconds = 'frame';
  readonly world;
  readonly camera;
  private readonly environment: Environment;
  private readonly lookout: Lookout;
  private readonly melee: Melee;
  private readonly panel: Panel;
  private readonly meter: Meter;
  private readonly props = new Props(MOST_KNIGHTS);
  private readonly clock = new ViewClock();
  private readonly particles = new Particles(this.clock);
  private field = new Group();
  private chosen: Knight;
  private plain = false;

  constructor(private readonly context: SceneContext) {
    const { shell } = context;
    // Figures that change every frame cannot be read, but on manual time each frame stays.
    this.meter = new Meter(shell.flags.manual ? 0 : 300);
    this.environment = new Environment(context, { shadowReach: 26 });
    this.world = this.environment.world.add(this.props, this.particles.mesh);
    this.world.onAfterRender = () => this.showReadings();
    this.lookout = new Lookout(context, (ray) => this.choose(knightOn(ray, this.melee.knights)));
    this.camera = this.lookout.camera;
    this.melee = new Melee(this.muster(context.character), shell.flags.seed);
    this.melee.onHit = (ball) => {
      if (!shell.reducedMotion && this.lookout.target.distanceTo(ball) < SPARK_RANGE)
        this.particles.emit(SPARKS, ball);
    };
    this.melee.setCount(FIRST_COUNT);
    [this.chosen] = this.melee.knights;
    this.layField();
    this.panel = new Panel(context.hud, FIRST_COUNT, {
      setCount: (count) => this.setCount(count),
      setPlain: (plain) => this.setPlain(plain),
    });
  }

  get animator() {
    return this.chosen.figure.animator;
  }

  get subjects() {
    return [{ name: 'Knight', animator: this.animator }];
  }

  simulate(frameSeconds: number): void {
    const seconds = Math.min(frameSeconds, LONGEST_STEP_SECONDS);
    this.clock.step(seconds);
    this.melee.step(seconds);
    this.meter.timeAnimating(() => this.melee.troop.update(seconds));
    this.lookout.follow(this.chosen, seconds);
  }

  draw(): void {
    this.environment.follow(this.lookout.target);
    this.props.draw(this.melee, this.chosen);
    this.particles.draw(this.clock.now);
    this.meter.startDrawing();
  }

  setCharacter(character: DemoCharacter): void {
    this.melee.setTroop(this.muster(character));
  }

  read() {
    const { knights, hits } = this.melee;
    const { x, z } = this.chosen;
    return {
      hero: { x, z },
      count: knights.length,
      hits,
      drawCalls: this.context.shell.renderer.info.render.calls,
    };
  }

  dispose(): void {
    this.melee.dispose();
  }

  private muster(character: DemoCharacter): Troop {
    const troop = this.plain
      ? plainTroop(character, (root) => this.environment.add(root))
      : crowdTroop(character);
    this.environment.add(troop.object);
    if (troop.warnings.length > 0) this.context.shell.notices.info(troop.warnings.slice(0, 2).join(' '));
    return troop;
  }

  private setPlain(plain: boolean): void {
    if (plain === this.plain) return;
    this.plain = plain;
    this.setCharacter(this.context.character);
    this.context.shell.redraw();
  }

  private setCount(count: number): void {
    const { melee } = this;
    const { radius } = melee;
    melee.setCount(count);
    if (!melee.knights.includes(this.chosen)) [this.chosen] = melee.knights;
    if (melee.radius !== radius) {
      this.layField();
      this.lookout.rescale(melee.radius / radius);
    }
    this.context.shell.redraw();
  }

  private layField(): void {
    const { radius } = this.melee;
    disposeTree(this.field.removeFromParent());
    this.field = createField(radius);
    this.world.add(this.field);
    Object.assign(this.world.fog as Fog, { near: 30 + radius * 1.5, far: 150 + radius * 4 });
  }

  private choose(knight: Knight | undefined): void {
    if (!knight) return;
    this.chosen = knight;
    this.context.inspect(this.subjects[0]);
    this.context.shell.redraw();
  }

  private showReadings(): void {
    const times = this.meter.endDrawing();
    if (times) this.panel.show({ ...times, ...this.read() });
  }
}
