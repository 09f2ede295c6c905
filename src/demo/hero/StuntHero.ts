import { Vector3 } from 'three';
import type { Animator } from 'three-animator';
import type { DemoCharacter } from '../shell/DemoCharacter.js';
import { Hero, type Intent } from './Hero.js';
import { SPIN, type heroController } from './heroController.js';
import type { HeroSpec } from './HeroSpec.js';
import { stuntController } from './stuntController.js';

const ROLL_TURN_RADIANS_A_SECOND = 32;
/** The share of his speed that he keeps while he charges. */
const CHARGING_PUSH = 0.7;
/** He is thrown at this many m/s, which falls away at this rate a second. */
const THROW = { speed: 5, drag: 4.5 };
const UP = new Vector3(0, 1, 0);

/** A hero who can also roll, spin and be knocked down. The roll moves him by root motion, so it needs a body. */
export class StuntHero extends Hero {
  /** The same animator, free of the plain controller's names. */
  readonly stuntAnimator: Animator = this.animator;
  private rollHeading = 0;
  private readonly thrown = new Vector3();
  private readonly travel = new Vector3();

  constructor(spec: HeroSpec) {
    super(spec, stuntController as typeof heroController);
    this.reliesOn.states.push(
      'Base.Idle',
      'Base.Stunt.Roll',
      'Base.Stunt.Spin',
      'Base.Stunt.Down',
      'Arms.Charge',
    );
    this.reliesOn.events.push('charged');
    this.addHit('Base.Stunt.Spin', SPIN);
    const animator = this.stuntAnimator;
    animator.attach({
      'Base.Stunt': {
        enter: () => animator.set('inStunt', true),
        exit: () => animator.set('inStunt', false),
      },
    });
  }

  get stunt(): 'Roll' | 'Spin' | 'Down' | null {
    const { name } = this.stuntAnimator.state('Base');
    return name === 'Roll' || name === 'Spin' || name === 'Down' ? name : null;
  }

  /** The middle of a roll, when nothing can hurt him. */
  get safe(): boolean {
    return this.stuntAnimator.isOpen('safe');
  }

  /** How far the spin is charged, from 0 to 1. */
  get charge(): number {
    const { name, normalizedTime } = this.stuntAnimator.state('Arms');
    return name === 'Charge' ? normalizedTime : 0;
  }

  override get rooted(): boolean {
    return this.stunt !== null || super.rooted;
  }

  /** Throws him along a unit direction on the ground. */
  knockDown({ x, z }: { x: number; z: number }): void {
    const animator = this.stuntAnimator;
    const fall = this.thrown.set(x, 0, z).clone().applyAxisAngle(UP, -this.heading);
    this.thrown.multiplyScalar(THROW.speed);
    animator.set('fallLeft', fall.x);
    animator.set('fallForward', fall.z);
    animator.trigger('knockDown');
  }

  override relax(): void {
    super.relax();
    const animator = this.stuntAnimator;
    for (const trigger of ['roll', 'spin', 'knockDown']) animator.resetTrigger(trigger);
    animator.set('charging', false);
    this.thrown.set(0, 0, 0);
    if (this.stunt) animator.crossFade('Base.Idle', { duration: 0.15 });
  }

  override step(seconds: number, intent: Intent): void {
    const animator = this.stuntAnimator;
    const { x, z, roll, charge = false } = intent;
    if (roll) animator.trigger('roll');
    if (!charge && this.charge === 1) animator.trigger('spin');
    if (animator.get('charging') !== charge) animator.set('charging', charge);
    // He rolls where the stick points as the roll begins, and cannot steer after that.
    if (this.stunt !== 'Roll') this.rollHeading = Math.hypot(x, z) > 0.1 ? Math.atan2(x, z) : this.heading;
    const push = this.charge > 0 ? CHARGING_PUSH : 1;
    super.step(seconds, { ...intent, x: x * push, z: z * push });
    if (this.stunt === 'Roll') this.turnTowards(this.rollHeading, ROLL_TURN_RADIANS_A_SECOND * seconds);
    this.drift(seconds);
  }

  protected override bindOptions(character: Pick<DemoCharacter, 'clipMap' | 'boneMap'>) {
    const rootMotion = { bone: character.boneMap?.Root ?? 'Root', turn: false };
    return { ...super.bindOptions(character), rootMotion };
  }

  /** Moves him by the clips' root motion, and by what is left of a throw. */
  private drift(seconds: number): void {
    const { travel, thrown } = this;
    travel
      .copy(this.animator.rootMotion.travel)
      .applyAxisAngle(UP, this.heading)
      .addScaledVector(thrown, seconds);
    thrown.multiplyScalar(Math.exp(-THROW.drag * seconds));
    this.x += travel.x;
    this.z += travel.z;
  }
}
