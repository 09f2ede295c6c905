import type { Placement, RootMotion } from '../binding/rootMotion/RootMotion.js';
import { RootMotionAccumulator } from '../binding/RootMotionAccumulator.js';
import type { Mask } from '../controller/tables.js';
import type { Playback } from '../playback/layers/Playback.js';
import type { ClipSource } from '../playback/motion/ClipSource.js';
import type { Body, BoneInfo, UnboundTrack } from '../playback/stepping/Body.js';
import type { CrowdBinding } from './CrowdBinding.js';
import type { InstanceSlot } from './InstanceSlot.js';

/** Shows a member's playback in its row of the bone texture. */
export class MemberBody implements Body {
  readonly followsWorld = false;
  readonly posesLater = true;
  private readonly rootMotion: RootMotionAccumulator | null;

  constructor(
    readonly binding: CrowdBinding,
    private readonly slot: InstanceSlot,
    placement: Placement,
    rootMotion: RootMotion,
  ) {
    this.rootMotion = RootMotionAccumulator.create(
      binding.clips,
      rootMotion,
      placement,
      () => slot.owner.object,
    );
  }

  get unboundTracks(): readonly UnboundTrack[] {
    return this.binding.clips.unboundTracks;
  }

  include(sources: readonly ClipSource[], masks: readonly Mask[]): void {
    this.binding.include(sources, masks);
  }

  listBones(): BoneInfo[] {
    return this.binding.clips.skeleton.nodes.listBones();
  }

  beginUpdate(): void {
    this.rootMotion?.beginUpdate();
  }

  advance(playback: Playback, seconds: number): void {
    this.rootMotion?.advance(playback, seconds);
  }

  pose(playback: Playback): void {
    this.slot.show(this.binding, playback);
  }

  /** The crowd's character was only read, so there is nothing to give back. */
  release(): void {}
}
