import type { AnimationMixer, Object3D, Quaternion } from 'three';
import type { BoundClip, ClipPart } from '../binding/BoundClip.js';
import type { ClipBinding } from '../binding/ClipBinding.js';
import { ModelSpaceTurn, type LocalRotations } from '../binding/ModelSpaceTurn.js';
import { FadeSides } from '../binding/FadeSides.js';
import { FlatBlend, flattenLayers } from '../binding/flattenLayers.js';
import type { RootMotion } from '../binding/rootMotion/RootMotion.js';
import { RootMotionAccumulator } from '../binding/RootMotionAccumulator.js';
import type { BoundTrack } from '../binding/skeleton/BoundTrack.js';
import type { Mask } from '../controller/tables.js';
import type { Playback } from '../playback/layers/Playback.js';
import type { ClipSource } from '../playback/motion/ClipSource.js';
import type { WeightedClip } from '../playback/motion/WeightedClip.js';
import type { Body, BoneInfo, UnboundTrack } from '../playback/stepping/Body.js';
import { ActionList } from './ActionList.js';
import { holdingPart } from './holdingPart.js';
import type { ModifierStage } from './ModifierStage.js';
import { PoseKeeper } from './PoseKeeper.js';
import { SkinBounds } from './SkinBounds.js';

const NODE_ROTATIONS: LocalRotations = {
  getRotation: (node, target) => target.copy(node.quaternion),
  setRotation: (node, rotation) => void node.quaternion.copy(rotation),
};

/**
 * Shows a playback through an `AnimationMixer`. Playback owns every clock and weight, so the animator's actions are
 * paused and have their times set; the mixer samples, blends and binds. `pose` is the order of one pose.
 */
export class MixerBody implements Body {
  private readonly actions: ActionList;
  private readonly blend = new FlatBlend<WeightedClip, BoundClip>();
  private readonly bounds: SkinBounds;
  private readonly rootMotion: RootMotionAccumulator | null;
  /** These four hold for one version of the binding, and are made by the first pose that meets it. */
  private keeper = new PoseKeeper([]);
  private fadeSides: FadeSides;
  private modelSpaceTurns: readonly ModelSpaceTurn[] = [];
  private holding: ClipPart | null = null;
  private bindingVersion = 0;
  /** Animator seconds since the last pose, by which the caller's own actions are behind. */
  private seconds = 0;
  private released = false;

  constructor(
    private readonly binding: ClipBinding,
    private readonly mixer: AnimationMixer,
    private readonly modifiers: ModifierStage,
    rootMotion: RootMotion,
  ) {
    const { root } = binding.skeleton;
    this.actions = new ActionList(mixer, root);
    this.bounds = new SkinBounds(binding);
    this.fadeSides = new FadeSides(binding);
    this.rootMotion = RootMotionAccumulator.create(
      binding,
      rootMotion,
      root,
      (): Object3D | null => root.parent,
    );
  }

  get unboundTracks(): readonly UnboundTrack[] {
    return this.binding.unboundTracks;
  }

  get followsWorld(): boolean {
    return !this.modifiers.isEmpty;
  }

  include(sources: readonly ClipSource[], masks: readonly Mask[]): void {
    if (!this.binding.includes(sources, masks)) this.whileAtRest(() => this.binding.include(sources, masks));
  }

  /** Runs something that reads the body, with the rest pose in place, and then puts the present pose back. */
  whileAtRest<Result>(read: () => Result): Result {
    const redo = this.modifiers.suspend();
    const present = new PoseKeeper(this.ownedTracks());
    present.writeRest();
    try {
      return read();
    } finally {
      present.restore();
      redo();
    }
  }

  listBones(): BoneInfo[] {
    return this.binding.skeleton.nodes.listBones();
  }

  beginUpdate(): void {
    this.rootMotion?.beginUpdate();
  }

  advance(playback: Playback, seconds: number): void {
    this.seconds += seconds;
    this.rootMotion?.advance(playback, seconds);
  }

  pose(playback: Playback): void {
    const { seconds, binding, modifiers } = this;
    this.seconds = 0;
    modifiers.undo();
    this.keeper.restore();
    if (this.bindingVersion !== binding.version) this.followBinding();
    this.setActions(playback);
    this.mixer.update(seconds);
    // One of the mixer's own listeners may have disposed of the animator.
    if (this.released) return;
    this.keeper.keep();
    if (playback.fadeOrigins.length > 0) this.keepFadeSides(playback);
    for (const turn of this.modelSpaceTurns) turn.apply(playback, NODE_ROTATIONS);
    modifiers.run(binding.skeleton, seconds);
  }

  release(): void {
    const { actions, keeper } = this;
    this.released = true;
    this.modifiers.undo();
    keeper.restore();
    actions.clear();
    // A property that the caller's action is playing stays that action's.
    if (!actions.hasOthers) keeper.writeRest();
    this.bounds.restore();
  }

  private ownedTracks(): BoundTrack[] {
    return this.binding.groups.flatMap(({ tracks }) => tracks);
  }

  private followBinding(): void {
    this.bindingVersion = this.binding.version;
    if (this.actions.wereStopped) this.keeper.writeRest();
    this.actions.clear();
    this.keeper = new PoseKeeper(this.ownedTracks());
    this.fadeSides = new FadeSides(this.binding);
    this.modelSpaceTurns = this.binding.modelSpaceRoots.map((root) => new ModelSpaceTurn(root, this.binding));
    this.holding = null;
    this.bounds.widen();
  }

  private setActions(playback: Playback): void {
    const { actions, binding } = this;
    const { wereStopped } = actions;
    // The mixer may have been told to forget them too, so they are made anew.
    if (wereStopped) actions.clear();
    const { hasOthers } = actions;
    actions.begin();
    for (const group of binding.groups) {
      const { entries, count } = flattenLayers(playback.layers, group, this.blend);
      for (let i = count - 1; i >= 0; i--) {
        const { clip, content, weight } = entries[i];
        // The caller's actions are averaged with ours as in any mixer, so then even a track at rest has to play.
        const part = content.partFor(group, clip, hasOthers);
        if (part) actions.add(part, clip.time, weight);
      }
    }
    if (hasOthers) this.holding ??= holdingPart(binding, this.ownedTracks());
    if (hasOthers && this.holding) actions.add(this.holding, 0, 0);
    if (!wereStopped && !actions.changed) return;
    // The mixer takes a property's value as its rest value when an action on it starts.
    actions.restart(() => (wereStopped || !hasOthers) && this.keeper.writeRest());
  }

  private keepFadeSides(playback: Playback): void {
    for (const group of this.binding.groups) {
      this.fadeSides.visit(
        playback,
        group,
        flattenLayers(playback.layers, group, this.blend),
        turnToSameSide,
      );
    }
  }
}

/** The mixer has put any additive clips after its own blend, so this swaps that blend and leaves them on top. */
function turnToSameSide({ node }: BoundTrack, sameSide: Quaternion, shortWay: Quaternion): void {
  if (Math.abs(sameSide.dot(shortWay)) < 1 - 1e-12)
    node.quaternion.premultiply(sameSide.multiply(shortWay.invert()));
}
