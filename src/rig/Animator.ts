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
  private character: Character;
  private rig: Rig | null;

  /** The body's present pose becomes its rest pose. With a null root it runs the logic alone. */
  constructor(
    root: Object3D | null,
    clips: readonly ClipInfo[],
    controller: Controller<N>,
    options: AnimatorOptions = {},
  ) {
    const checked = toController(controller);
    const character = { root, clips, options };
    const rootMotion = new RootMotion();
    const costume = makeCostume(character, checked, rootMotion);
    super(checked, costume);
    this.rootMotion = rootMotion;
    this.character = character;
    this.rig = costume.body;
  }

  get root(): Object3D | null {
    return this.character.root;
  }

  /**
   * Changes the body, and gives the old one its rest pose back. Parameters, states, normalized times and
   * listeners stay. If the new body lacks a clip or a bone, this throws and the old one plays on.
   */
  bind(root: Object3D | null, clips: readonly ClipInfo[], options: AnimatorOptions = {}): void {
    if (this.disposed) throw new Error('This animator was disposed. Make a new one.');
    this.wear(this.change({ root, clips, options }, this.controller));
  }

  /** @internal */
  protected dress(controller: Controller): Costume {
    return this.change(this.character, controller);
  }

  /** @internal */
  protected undress(): void {
    this.rig?.pose();
    this.rig = null;
    this.rootMotion.reset();
  }

  private change(character: Character, controller: Controller): Costume {
    // The new body may be the old one, whose rest pose has to be back before it is read.
    this.rig?.pose();
    try {
      const costume = makeCostume(character, controller, this.rootMotion);
      this.character = character;
      this.rig = costume.body;
      if (!costume.body?.mover) this.rootMotion.reset();
      return costume;
    } catch (error) {
      this.poseNow();
      throw error;
    }
  }
}

function makeCostume(
  { root, clips, options }: Character,
  controller: Controller,
  motion: RootMotion,
): Costume & { body: Rig | null } {
  const { clipMap } = options;
  const found = findClips(controller, clips, clipMap);
  if (root === null) {
    return {
      clips,
      clipMap,
      durations: found.map(({ duration }) => duration),
      unboundTracks: NO_TRACKS,
      body: null,
    };
  }
  checkRoot(root);
  const repertoire = repertoireOf(tablesOf(controller), found as AnimationClip[]);
  const { fitting, targets } = fit(root, repertoire, options);
  const body = new Rig(root, fitting, targets, moverFor(motion, fitting, options));
  return { clips, clipMap, durations: repertoire.durations, unboundTracks: fitting.unboundTracks, body };
}
