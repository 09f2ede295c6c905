import { Quaternion, type Object3D } from 'three';
import type { Playback } from '../playback/layers/Playback.js';
import type { WeightedClip } from '../playback/motion/WeightedClip.js';
import type { BoundClip } from './BoundClip.js';
import type { ClipBinding, ModelSpaceRoot } from './ClipBinding.js';
import { FlatBlend, flattenLayers, type FlatEntry, type Properties } from './flattenLayers.js';
import { sampleTrack } from './tracks/readTrack.js';
import { RotationBlend } from './tracks/RotationBlend.js';

/** The local rotations of a pose that has been sampled: three's nodes, or a crowd's buffer. */
export interface LocalRotations {
  getRotation(node: Object3D, target: Quaternion): Quaternion;
  setRotation(node: Object3D, rotation: Quaternion): void;
}

type Entry = FlatEntry<WeightedClip, BoundClip>;

const IDENTITY = new Quaternion();
const blend = new FlatBlend<WeightedClip, BoundClip>();
const [local, parent, wanted, step] = Array.from({ length: 4 }, () => new Quaternion());

/**
 * Turns the top bone of each model-space mask by the difference between what the bones above it do in the pose, and
 * what they do in the layer's own clips. The masked part then faces as those clips do.
 */
export function faceInModelSpace(binding: ClipBinding, playback: Playback, pose: LocalRotations): void {
  for (const root of binding.modelSpaceRoots) {
    const { entries, count } = flattenLayers(playback.layers, propertiesOf(root, binding), blend);
    const own = entries
      .filter(({ layer }, i) => i < count && layer.table.mask?.key === root.maskKey)
      .reverse();
    if (own.length === 0) continue;
    parent.identity();
    for (const node of root.ancestors) parent.multiply(pose.getRotation(node, step));
    parent.invert();
    const turn = new RotationBlend();
    for (const entry of own.filter(({ content }) => !content.additive)) {
      overriddenParent(entry, root, binding).premultiply(parent);
      turn.add(wanted, turn.nearSide(wanted), entry.weight);
    }
    if (turn.weight < 1) turn.add(IDENTITY, turn.nearSide(IDENTITY), 1 - turn.weight);
    for (const entry of own.filter(({ content }) => content.additive)) {
      turn.value.premultiply(addedParent(entry, root, binding, pose).premultiply(parent));
    }
    pose.setRotation(root.track.node, pose.getRotation(root.track.node, local).premultiply(turn.value));
  }
}

/** The layer's clips turn the top bone even if they have no track for it. */
function propertiesOf({ track, maskKey }: ModelSpaceRoot, binding: ClipBinding): Properties<BoundClip> {
  const group = binding.groupOf(track);
  return {
    isInside: (mask) => group.isInside(mask),
    contentOf: (source, mask) => (mask?.key === maskKey ? binding.clipOf(source) : group.contentOf(source)),
  };
}

/** The rotation in model space that the top bone's parent has in a clip. */
function overriddenParent(
  { clip, content }: Entry,
  { ancestors }: ModelSpaceRoot,
  { skeleton }: ClipBinding,
): Quaternion {
  wanted.identity();
  for (const node of ancestors) {
    const track = content.tracks.get(skeleton.find(node, 'quaternion')!);
    wanted.multiply(track ? step.fromArray(sampleTrack(track, clip.time)) : skeleton.restRotation(node));
  }
  return wanted;
}

/** The rotation that the parent would have if an additive clip were added to the bones outside the mask too. */
function addedParent(
  entry: Entry,
  { ancestors }: ModelSpaceRoot,
  { skeleton }: ClipBinding,
  pose: LocalRotations,
): Quaternion {
  const { clip, content, layer, weight } = entry;
  wanted.identity();
  for (const node of ancestors) {
    const track = content.tracks.get(skeleton.find(node, 'quaternion')!);
    wanted.multiply(pose.getRotation(node, step));
    if (!track) continue;
    wanted.multiply(
      step.fromArray(sampleTrack(track, clip.time)).slerp(IDENTITY, 1 - weight * (1 - layer.weight.outside)),
    );
  }
  return wanted;
}
