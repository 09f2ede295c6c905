import { AnimationMixer, type Object3D } from 'three';
import { blendCurve } from '../binding/blendCurve.js';
import { ClipBinding } from '../binding/ClipBinding.js';
import { checkRoot, readSeed, type BindingOptions } from '../binding/options.js';
import { RootMotion } from '../binding/rootMotion/RootMotion.js';
import { checkFunction } from '../common/validation/checks.js';
import { mustBe } from '../common/validation/messages.js';
import { warnOnce } from '../common/validation/warnOnce.js';
import { tablesOf, toController } from '../controller/defineController.js';
import type { Controller, CurveName, Names } from '../controller/Names.js';
import { AnimatorCore, CORE } from '../playback/AnimatorCore.js';
import { BaseAnimator } from '../playback/BaseAnimator.js';
import { ClipSet } from '../playback/motion/ClipSet.js';
import type { ClipInfo } from '../playback/motion/ClipSource.js';
import type { BodyFactory } from '../playback/stepping/Body.js';
import { MixerBody } from './MixerBody.js';
import type { Modifier } from './Modifier.js';
import { ModifierStage } from './ModifierStage.js';

export interface AnimatorOptions extends BindingOptions {
  /** A mixer to play on, in place of a new one. Call `animator.update` instead of its own. */
  readonly mixer?: AnimationMixer;
}

/** The key of a method for the React hook. No entry exports it. */
export const SET_ROOT = Symbol('setRoot');

/** What an animator plays on. */
interface Target {
  readonly root: Object3D | null;
  readonly mixer: AnimationMixer | null;
  readonly options: AnimatorOptions;
}

/**
 * Plays a controller on a character, through an `AnimationMixer`: the same events at the same moments at any frame
 * rate.
 *
 * ```ts
 * const animator = new Animator(gltf.scene, gltf.animations, controller);
 * animator.on('hit', () => judge.strike());
 * animator.trigger('attack');
 * animator.update(delta); // once a frame, in seconds
 * ```
 */
export class Animator<N extends Names = any> extends BaseAnimator<N> {
  /** The travel and turn of the last update; zero unless the `rootMotion` option is on. */
  readonly rootMotion: RootMotion;
  private readonly modifiers: ModifierStage;
  private target: Target;

  /** The body's present pose becomes its rest pose. With a null root it runs the logic alone. */
  constructor(
    root: Object3D | null,
    clips: readonly ClipInfo[],
    controller: Controller<N>,
    options: AnimatorOptions = {},
  ) {
    const checked = toController(controller);
    const clipSet = new ClipSet(tablesOf(checked), clips, options.clipMap);
    const target = createTarget(root, options, null);
    const [modifiers, rootMotion] = [new ModifierStage(), new RootMotion()];
    super(new AnimatorCore(checked, clipSet, bodyFactory(target, modifiers, rootMotion), readSeed(options)));
    this.target = target;
    this.modifiers = modifiers;
    this.rootMotion = rootMotion;
    modifiers.animator = this;
  }

  get root(): Object3D | null {
    return this.target.root;
  }

  /**
   * The mixer that it plays on; null with no body. Your own actions can play on it too, and `update` advances them.
   * They are outside the timing rules and snapshots.
   */
  get mixer(): AnimationMixer | null {
    return this.target.mixer;
  }

  curve(name: CurveName<N>): number {
    this[CORE].checkCurve(name);
    return blendCurve(this[CORE].playback, name);
  }

  /**
   * Runs a function after the mixer at every pose, so that callbacks see its result. What it does to bones is undone
   * before the next pose, and so never piles up. Modifiers run in the order that they were added. Returns the undo.
   */
  addModifier(modifier: Modifier): () => void {
    checkFunction('The modifier', modifier);
    return this.modifiers.add(modifier);
  }

  /**
   * Changes the body, and gives the old one its rest pose back. Parameters, states, normalized times, listeners and
   * modifiers stay. If the new body lacks a clip or a bone, this throws and the old one plays on.
   */
  bind(root: Object3D | null, clips: readonly ClipInfo[], options: AnimatorOptions = {}): void {
    this.setTarget(root, new ClipSet(this[CORE].tables, clips, options.clipMap), options);
  }

  /** @internal Changes the root alone. The options stay, and so does all that `addClips` and `setClips` have done. */
  [SET_ROOT](root: Object3D | null): void {
    this.setTarget(root, this[CORE].playback.clipSet, this.target.options);
  }

  override dispose(): void {
    this.rootMotion.reset();
    super.dispose();
  }

  private setTarget(root: Object3D | null, clipSet: ClipSet, options: AnimatorOptions): void {
    const core = this[CORE];
    if (core.context.disposed) throw new Error('The animator was disposed.');
    const previous = this.target;
    const target = createTarget(root, options, previous);
    const createBody = bodyFactory(target, this.modifiers, this.rootMotion);
    core.setCharacter(clipSet, createBody, () => {
      this.target = target;
      if (options.seed !== undefined) core.playback.random.seed = readSeed(options);
      if (root && options.rootMotion) return;
      this.rootMotion.reset();
      if (!previous.options.rootMotion || options.rootMotion !== undefined) return;
      warnOnce(
        this,
        'bind() was given no rootMotion option, so root motion is now off. Pass it again, or pass false.',
      );
    });
  }
}

/** The same root keeps its mixer, and with it the caller's own actions. */
function createTarget(root: Object3D | null, options: AnimatorOptions, previous: Target | null): Target {
  readSeed(options);
  if (root === null) return { root, mixer: null, options };
  checkRoot(root);
  const { mixer = previous?.root === root ? previous.mixer : new AnimationMixer(root) } = options;
  if (typeof mixer?.clipAction !== 'function')
    throw new TypeError(mustBe('The mixer', 'an AnimationMixer', mixer));
  return { root, mixer, options };
}

function bodyFactory(
  { root, mixer, options }: Target,
  modifiers: ModifierStage,
  rootMotion: RootMotion,
): BodyFactory {
  return (clipSet, current) => {
    if (!root || !mixer) return null;
    const bind = (): ClipBinding => new ClipBinding(root, clipSet, options);
    // The new body may be the old one, whose rest pose has to be in place while it is read.
    return new MixerBody(
      current instanceof MixerBody ? current.whileAtRest(bind) : bind(),
      mixer,
      modifiers,
      rootMotion,
    );
  };
}
