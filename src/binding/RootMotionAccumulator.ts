import { Vector3, type Object3D } from 'three';
import type { Playback } from '../playback/layers/Playback.js';
import type { WeightedClip } from '../playback/motion/WeightedClip.js';
import type { BoundClip } from './BoundClip.js';
import type { ClipBinding } from './ClipBinding.js';
import { FlatBlend, flattenLayers } from './flattenLayers.js';
import { UP, type Placement, type RootMotion } from './rootMotion/RootMotion.js';
import { MOTION_SIZE } from './rootMotion/RootMotionCurve.js';
import type { TrackGroup } from './TrackGroup.js';

/** While weights or the heading change, motion is summed in pieces no longer than this. */
const MAX_PIECE_SECONDS = 1 / 960;
const MAX_PIECES = 100_000;

const piece = new Float64Array(MOTION_SIZE);
const pieceTravel = new Vector3();
const travel = new Vector3();

/** Sums each clip's root motion, by its weight on the root bone, as time passes. */
export class RootMotionAccumulator {
  private readonly blend = new FlatBlend<WeightedClip, BoundClip>();
  private group: TrackGroup | null = null;
  private bindingVersion = 0;

  constructor(
    private readonly binding: ClipBinding,
    private readonly motion: RootMotion,
    private readonly placement: Placement,
    /** What the placement is relative to. */
    private readonly getParent: () => Object3D | null,
  ) {}

  /** Null if the binding's options ask for no root motion to be reported. */
  static create(
    ...parameters: ConstructorParameters<typeof RootMotionAccumulator>
  ): RootMotionAccumulator | null {
    const options = parameters[0].rootMotionOptions;
    return options && !options.stripOnly ? new RootMotionAccumulator(...parameters) : null;
  }

  beginUpdate(): void {
    this.motion.reset();
  }

  /** Call it just before the playback advances. No instant may lie inside these seconds. */
  advance(playback: Playback, seconds: number): void {
    const group = this.findGroup();
    if (!group || seconds === 0) return;
    const pieces = this.isSteady(playback, group)
      ? 1
      : Math.min(Math.ceil(seconds / MAX_PIECE_SECONDS), MAX_PIECES);
    let turn = 0;
    travel.set(0, 0, 0);
    for (let i = 0; i < pieces; i++) {
      this.sumPiece(playback, group, (seconds * i) / pieces, (seconds * (i + 1)) / pieces);
      travel.add(pieceTravel.fromArray(piece).applyAxisAngle(UP, turn + piece[3] / 2));
      turn += piece[3];
    }
    this.motion.add(travel, turn, this.placement, this.getParent(), this.binding.rootMotionOptions!.apply!);
  }

  private findGroup(): TrackGroup | null {
    const { binding } = this;
    if (this.bindingVersion === binding.version) return this.group;
    this.bindingVersion = binding.version;
    const node = binding.rootBone?.node;
    const track =
      node && (binding.skeleton.find(node, 'position') ?? binding.skeleton.find(node, 'quaternion'));
    return (this.group = track ? binding.groupOf(track) : null);
  }

  /** With fixed weights and no turning, one piece is exact however long it is. */
  private isSteady(playback: Playback, group: TrackGroup): boolean {
    if (playback.fading) return false;
    playback.updateClipsAhead(0);
    const { entries, count } = flattenLayers(playback.layers, group, this.blend);
    for (let i = 0; i < count; i++) if (entries[i].content.rootMotion?.turns) return false;
    return true;
  }

  /** `from` and `to` are seconds ahead. The weights are those halfway between. */
  private sumPiece(playback: Playback, group: TrackGroup, from: number, to: number): void {
    playback.updateClipsAhead((from + to) / 2);
    const { entries, count } = flattenLayers(playback.layers, group, this.blend);
    piece.fill(0);
    for (let i = 0; i < count; i++) {
      const { clip, content, weight } = entries[i];
      content.rootMotion?.addTo(piece, clip.placeAhead(to), weight);
      content.rootMotion?.addTo(piece, clip.placeAhead(from), -weight);
    }
  }
}
