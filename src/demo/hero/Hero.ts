import { MathUtils, type Object3D } from 'three';
import { Animator } from 'three-animator';
import { setController } from 'three-animator/tools';
import type { DemoCharacter } from '../shell/DemoCharacter.js';
import { Combo } from './Combo.js';
import { heroController, RUN_PACE, WALK_PACE } from './heroController.js';
import { secondsOf, type HeroSpec } from './HeroSpec.js';

/** What a player or a bot wants for one step. `x` and `z` are a direction, of length up to 1. */
export interface Intent {
  readonly x: number;
  readonly z: number;
  /** A press of Swing, or how many there have been since the last step. */
  readonly attack?: boolean | number;
  readonly wave?: boolean;
  /** These two are for a `StuntHero`: a press, and a button that is held. */
  readonly roll?: boolean;
  readonly charge?: boolean;
}

export const STAND_STILL: Intent = { x: 0, z: 0 };

const TURN_RADIANS_A_SECOND = 10;
const MIN_SPEED = 0.3;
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
  /** The names that his code needs, which the inspector must not let an edit remove. */
  readonly reliesOn = {
    states: ['Arms.Rest', 'Arms.Attack', 'Arms.Attack2', 'Arms.Attack3', 'Arms.Wave'],
    events: ['step', 'greet'],
    tags: ['swing', 'rooted'],
  };
  private readonly combo: Combo;
  private pace = RUN_PACE;
  private standing = 1;
  private readonly sent = new Map<string, number>();

  constructor(
    private spec: HeroSpec,
    private readonly createController = heroController,
  ) {
    this.animator = new Animator(null, spec.clips, createController(spec), { clipMap: spec.clipMap });
    this.combo = new Combo(this.animator);
  }

  get swinging(): boolean {
    return this.animator.state('Arms').tags.includes('swing');
  }

  get rooted(): boolean {
    return this.animator.state('Arms').tags.includes('rooted') || (this.rootedBySwing && this.swinging);
  }

  /** True from the press of Wave until the wave is over. */
  get waving(): boolean {
    return this.animator.get('wave') || this.animator.state('Arms').name === 'Wave';
  }

  /** Calls back at each hit, with the swing's number. Returns the undo. */
  onHit(listener: (swingNumber: number) => void): () => void {
    return this.animator.on('hit', ({ data }) => listener(Number(data)));
  }

  /** Where in that state's clip he hits, from 0 to 1, if he does. */
  hitPlace(path: string): number | undefined {
    return /Attack|Spin/.test(path) ? this.spec.hitAt : undefined;
  }

  /** Gives him a body, and times the controller to its clips. */
  bind(root: Object3D, character: Pick<DemoCharacter, 'clips' | 'boneMap'> & HeroSpec): void {
    this.animator.bind(root, character.clips, this.bindOptions(character));
    this.spec = character;
    this.resetController();
  }

  /** Goes back to his own controller. The inspector notices, and makes its edits again on top of it. */
  resetController(): void {
    setController(this.animator, this.createController(this.spec));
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
    for (let press = 0; press < Number(intent.attack ?? 0); press++) this.combo.press();
    if (intent.wave) animator.trigger('wave');
    // A wave or swing that starts now must root him in this very step.
    animator.update(0);
    const speed = this.move(seconds, this.rooted ? STAND_STILL : intent);
    this.driveLegs(seconds, speed);
    animator.update(seconds);
  }

  protected bindOptions({ clipMap, boneMap }: Pick<DemoCharacter, 'clipMap' | 'boneMap'>) {
    return { clipMap, boneMap };
  }

  /** Turns the short way round, by at most that many radians. */
  protected turnTowards(heading: number, maxRadians: number): void {
    const remaining = MathUtils.euclideanModulo(heading - this.heading + Math.PI, 2 * Math.PI) - Math.PI;
    this.heading += MathUtils.clamp(remaining, -maxRadians, maxRadians);
  }

  /** Returns the speed at which he moved. */
  private move(seconds: number, { x, z }: Intent): number {
    const push = Math.hypot(x, z);
    const speed = Math.min(push, 1) * RUN_PACE;
    this.velocityX = this.velocityZ = 0;
    if (speed < MIN_SPEED) return 0;
    this.velocityX = (x / push) * speed;
    this.velocityZ = (z / push) * speed;
    this.x += this.velocityX * seconds;
    this.z += this.velocityZ * seconds;
    this.turnTowards(Math.atan2(x, z), TURN_RADIANS_A_SECOND * seconds);
    return speed;
  }

  private driveLegs(seconds: number, speed: number): void {
    if (speed > 0) this.pace = approach(this.pace, speed, PACE_RATE * seconds);
    this.standing = approach(this.standing, speed > 0 ? 0 : 1, STANDING_RATE * seconds);
    this.send('speed', speed);
    this.send('pace', this.pace);
    this.send('standing', this.standing);
    this.send('stride', MathUtils.clamp(this.pace / naturalSpeed(this.spec, this.pace), 0.25, 2.5) || 1);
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
function naturalSpeed(spec: HeroSpec, pace: number): number {
  const { clamp, inverseLerp, lerp } = MathUtils;
  const running = clamp(inverseLerp(WALK_PACE, RUN_PACE, pace), 0, 1);
  const [walk, run] = [secondsOf(spec, 'Walk'), secondsOf(spec, 'Run')];
  return lerp(walk * spec.walkSpeed, run * spec.runSpeed, running) / lerp(walk, run, running);
}
