import { Quaternion, type Object3D } from 'three';
import type { Playback } from '../playback/layers/Playback.js';
import type { WeightedClip } from '../playback/motion/WeightedClip.js';
import type { BoundClip } from './BoundClip.js';
import type { ClipBinding, ModelSpaceRoot } from './ClipBinding.js';
import { FadeSides } from './FadeSides.js';
import { FlatBlend, flattenLayers, type FlatEntry, type Properties } from './flattenLayers.js';
import type { BoundTrack } from './skeleton/BoundTrack.js';
import type { TrackGroup } from './TrackGroup.js';
import { sampleTrack } from './tracks/readTrack.js';
import { RotationBlend } from './tracks/RotationBlend.js';

/** The local rotations of a pose that has been sampled: three's nodes, or a crowd's buffer. */
export interface LocalRotations {
  getRotation(node: Object3D, target: Quaternion): Quaternion;
  setRotation(node: Object3D, rotation: Quaternion): void;
}

type Entry = FlatEntry<WeightedClip, BoundClip>;

/** A bone above the mask. */
interface Ancestor {
  readonly node: Object3D;
  readonly rest: Quaternion;
  /** Undefined if no clip turns it. */
  readonly track: BoundTrack | undefined;
  /** That track, as it would be layered if the mask held it too. */
  readonly asIfInside: TrackGroup | undefined;
}

const IDENTITY = new Quaternion();
const [local, fromParent, wanted, step, guide] = Array.from({ length: 5 }, () => new Quaternion());

/**
 * Makes the part in a model-space mask face as its layer's clips do. It turns the part's top bone by the difference
 * between what the bones above it do in the pose and what they do in those clips. It holds for one version of the binding.
 */
export class ModelSpaceTurn {
  private readonly ancestors: readonly Ancestor[];
  private readonly properties: Properties<BoundClip>;
  private readonly fadeSides: FadeSides;
  private readonly ownBlend = new FlatBlend<WeightedClip, BoundClip>();
  private readonly ancestorBlend = new FlatBlend<WeightedClip, BoundClip>();

  constructor(
    private readonly root: ModelSpaceRoot,
    binding: ClipBinding,
  ) {
    const { skeleton } = binding;
    const { maskKey } = root;
    const group = binding.groupOf(root.track);
    this.fadeSides = new FadeSides(binding);
    this.properties = {
      isInside: (mask) => group.isInside(mask),
      // The layer's clips turn the top bone even if they have no track for it.
      contentOf: (source, mask) => (mask?.key === maskKey ? binding.clipOf(source) : group.contentOf(source)),
    };
    this.ancestors = root.ancestors.map((node, index) => {
      const track = skeleton.find(node, 'quaternion');
      const asIfInside = track && binding.groupOf(track).alsoInside(maskKey, track, index);
      return { node, rest: skeleton.restRotation(node), track, asIfInside };
    });
  }

  apply(playback: Playback, pose: LocalRotations): void {
    const { track, maskKey } = this.root;
    const own = flattenLayers(playback.layers, this.properties, this.ownBlend)
      .toArray()
      .filter(({ layer }) => layer.table.mask?.key === maskKey);
    if (own.length === 0) return;
    fromParent.identity();
    for (const { node } of this.ancestors) fromParent.multiply(pose.getRotation(node, step));
    fromParent.invert();

    const isGuided = playback.fadeOrigins.length > 0 && this.findGuide(playback, pose);
    const turn = new RotationBlend();
    const add = (rotation: Quaternion, weight: number): void =>
      turn.add(
        rotation,
        isGuided ? turn.sideTowards(guide, rotation, weight) : turn.nearSide(rotation),
        weight,
      );
    for (const entry of own)
      if (!entry.content.additive) add(this.overriddenParent(entry).premultiply(fromParent), entry.weight);
    if (turn.weight < 1) add(IDENTITY, 1 - turn.weight);
    for (const entry of own) {
      if (entry.content.additive)
        turn.value.premultiply(this.addedParent(entry, pose).premultiply(fromParent));
    }
    pose.setRotation(track.node, pose.getRotation(track.node, local).premultiply(turn.value));
  }

  /**
   * The turn is a blend too, and would flip as the hips roll past half a turn. So this fades the bones above as if the
   * mask held them, and writes into `guide` the turn that gives. Returns false if none of them is near flipping.
   */
  private findGuide(playback: Playback, pose: LocalRotations): boolean {
    let isNeeded = false;
    guide.copy(fromParent);
    for (const { node, asIfInside } of this.ancestors) {
      pose.getRotation(node, step);
      if (asIfInside) {
        this.fadeSides.visit(
          playback,
          asIfInside,
          flattenLayers(playback.layers, asIfInside, this.ancestorBlend),
          (_, sameSide) => {
            step.copy(sameSide);
            isNeeded = true;
          },
        );
      }
      guide.multiply(step);
    }
    return isNeeded;
  }

  /** The rotation in model space that the top bone's parent has in a clip. */
  private overriddenParent({ clip, content }: Entry): Quaternion {
    wanted.identity();
    for (const { track, rest } of this.ancestors) {
      const keys = track && content.tracks.get(track);
      wanted.multiply(keys ? step.fromArray(sampleTrack(keys, clip.time)) : rest);
    }
    return wanted;
  }

  /** The rotation that the parent would have if an additive clip were added to the bones outside the mask too. */
  private addedParent({ clip, content, layer, weight }: Entry, pose: LocalRotations): Quaternion {
    const share = weight * (1 - layer.weight.outside);
    wanted.identity();
    for (const { node, track } of this.ancestors) {
      const keys = track && content.tracks.get(track);
      wanted.multiply(pose.getRotation(node, step));
      if (keys) wanted.multiply(step.fromArray(sampleTrack(keys, clip.time)).slerp(IDENTITY, 1 - share));
    }
    return wanted;
  }
}
