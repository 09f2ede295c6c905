import type { AnimationClip, Object3D } from 'three';
import { tablesOf, toController } from '../controller/defineController.js';
import type { Controller, Names } from '../controller/Names.js';
import { BaseAnimator } from '../playback/BaseAnimator.js';
import type { Costume } from '../playback/Body.js';
import { findClips, type ClipInfo } from '../playback/clips.js';
import { checkRoot, fit, type AnimatorOptions } from './Fitting.js';
import { repertoireOf } from './Repertoire.js';
import { Rig } from './Rig.js';
import { RootMotion } from './RootMotion.js';
import { moverFor } from './RootMover.js';

interface Character {
  readonly root: Object3D | null;
  readonly clips: readonly ClipInfo[];
  readonly options: AnimatorOptions;
}

type Dressed = Character & Costume & { readonly body: Rig | null };

const NO_TRACKS = Object.freeze([]);

/**
 * Plays a controller on a character: the same events at the same moments at any frame rate.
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
  /** @internal */
  declare costume: Dressed;

  /** The body's present pose becomes its rest pose. With a null root it runs the logic alone. */
  constructor(
    root: Object3D | null,
    clips: readonly ClipInfo[],
    controller: Controller<N>,
    options: AnimatorOptions = {},
  ) {
    const rootMotion = new RootMotion();
    super(makeCostume({ root, clips, options }, toController(controller), rootMotion));
    this.rootMotion = rootMotion;
  }

  get root(): Object3D | null {
    return this.costume.root;
  }

  /**
   * Changes the body, and gives the old one its rest pose back. Parameters, states, normalized times and
   * listeners stay. If the new body lacks a clip or a bone, this throws and the old one plays on.
   */
  bind(root: Object3D | null, clips: readonly ClipInfo[], options: AnimatorOptions = {}): void {
    if (this.stage.disposed) throw new Error('The animator was disposed.');
    this.wear(this.dress(this.controller, { root, clips, options }));
  }

  /** @internal */
  dress(controller: Controller, character: Character = this.costume): Costume {
    // The new body may be the old one, whose rest pose has to be back before it is read.
    this.costume.body?.pose();
    try {
      const costume = makeCostume(character, controller, this.rootMotion);
      if (!costume.body?.mover) this.rootMotion.reset();
      return costume;
    } catch (error) {
      this.stage.poseNow();
      throw error;
    }
  }

  /** @internal */
  protected undress(): void {
    this.costume.body?.pose();
    this.rootMotion.reset();
  }
}

function makeCostume(
  { root, clips, options }: Character,
  controller: Controller,
  motion: RootMotion,
): Dressed {
  const found = findClips(controller, clips, options.clipMap);
  const durations = found.map(({ duration }) => duration);
  if (root === null)
    return { root, clips, options, controller, durations, unboundTracks: NO_TRACKS, body: null };
  checkRoot(root);
  const { fitting, targets } = fit(
    root,
    repertoireOf(tablesOf(controller), found as AnimationClip[]),
    options,
  );
  const body = new Rig(root, fitting, targets, moverFor(motion, fitting, options));
  return { root, clips, options, controller, durations, unboundTracks: fitting.unboundTracks, body };
}
