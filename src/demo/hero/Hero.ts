import { MathUtils } from 'three';
import { Animator } from 'three-animator';
import { setController } from 'three-animator/tools';
import { secondsOf, type Build } from './Build.js';
import { heroController, RUN_PACE, WALK_PACE } from './heroController.js';

/** What a player or a bot wants for one step. `x` and `z` are a direction, of length up to 1. */
export interface Intent {
  readonly x: number;
  readonly z: number;
  readonly attack?: boolean;
  readonly wave?: boolean;
}

export const STAND_STILL: Intent = { x: 0, z: 0 };

const TURN_RADIANS_A_SECOND = 10;
const SLOWEST_SPEED = 0.3;
/** How fast the eased parameters move, in their own units a second. */
const PACE_RATE = 14;
const STANDING_RATE = 8;

/** Someone who runs, swings and waves. He has no body until a `HeroBody` gives him one, and needs none. */
export class Hero {
  x = 0;
  z = 0;
  /** Radians about y: 0 faces +z, and π/2 faces +x. */
  heading = 0;
  velocityX = 0;
  velocityZ = 0;
  /** The classic rule: a swing roots him. */
  rootedBySwing = false;
  readonly animator;
  private pace = RUN_PACE;
  private standing = 1;
  private readonly sent = new Map<string, number>();

  constructor(private build: Build) {
    this.animator = new Animator(null, build.clips, heroController(build), { clipMap: build.clipMap });
  }

  get swinging(): boolean {
    return this.animator.state('Arms').tags.includes('swing');
  }

  get rooted(): boolean {
    return this.animator.state('Arms').tags.includes('rooted') || (this.rootedBySwing && this.swinging);
  }

  /** Times the controller to another character's clips. */
  retime(build: Build): void {
    setController(this.animator, heroController(build));
    this.build = build;
  }

  /** Drops whatever he was doing or about to do. */
  relax(): void {
    this.animator.resetTrigger('attack');
    this.animator.resetTrigger('wave');
    this.animator.set('cheering', false);
    this.animator.crossFade('Arms.Rest', { duration: 0.15 });
  }

  step(seconds: number, intent: Intent): void {
    const { animator } = this;
    if (intent.attack) animator.trigger('attack');
    if (intent.wave) animator.trigger('wave');
    // A wave or swing that starts now must root him in this very step.
    animator.update(0);
    const speed = this.move(seconds, this.rooted ? STAND_STILL : intent);
    this.driveLegs(seconds, speed);
    animator.update(seconds);
  }

  private turnTowards(heading: number, seconds: number): void {
    const remaining = MathUtils.euclideanModulo(heading - this.heading + Math.PI, 2 * Math.PI) - Math.PI;
    this.heading += approach(0, remaining, TURN_RADIANS_A_SECOND * seconds);
  }

  /** Gives the speed at which he moved. */
  private move(seconds: number, { x, z }: Intent): number {
    const push = Math.hypot(x, z);
    const speed = Math.min(push, 1) * RUN_PACE;
    this.velocityX = this.velocityZ = 0;
    if (speed < SLOWEST_SPEED) return 0;
    this.velocityX = (x / push) * speed;
    this.velocityZ = (z / push) * speed;
    this.x += this.velocityX * seconds;
    this.z += this.velocityZ * seconds;
    this.turnTowards(Math.atan2(x, z), seconds);
    return speed;
  }

  private driveLegs(seconds: number, speed: number): void {
    if (speed > 0) this.pace = approach(this.pace, speed, PACE_RATE * seconds);
    this.standing = approach(this.standing, speed > 0 ? 0 : 1, STANDING_RATE * seconds);
    this.send('speed', speed);
    this.send('pace', this.pace);
    this.send('standing', this.standing);
    this.send('stride', MathUtils.clamp(this.pace / naturalSpeed(this.build, this.pace), 0.25, 2.5) || 1);
  }

  /** Sets only what has changed, so that an edit in the inspector lasts until then. */
  private send(name: 'speed' | 'pace' | 'standing' | 'stride', value: number): void {
    if (this.sent.get(name) === value) return;
    this.sent.set(name, value);
    this.animator.set(name, value);
  }
}

function approach(from: number, to: number, most: number): number {
  return Math.abs(to - from) <= most ? to : from + Math.sign(to - from) * most;
}

/** The ground speed at which the blend's feet do not slide: its mean stride over its mean length. */
function naturalSpeed(build: Build, pace: number): number {
  const { clamp, inverseLerp, lerp } = MathUtils;
  const running = clamp(inverseLerp(WALK_PACE, RUN_PACE, pace), 0, 1);
  const [walk, run] = [secondsOf(build, 'Walk'), secondsOf(build, 'Run')];
  return lerp(walk * build.walkSpeed, run * build.runSpeed, running) / lerp(walk, run, running);
}
