import type { Object3D } from 'three';
import { commonAncestor, pathTo } from '../base/hierarchy.js';
import { HUMAN_BONES, type BoneCorrections } from '../base/HumanBone.js';
import { limbsIn, limbsOf, type BoneMap, type Humanoid } from './Humanoid.js';

/** A bone map with a user's corrections. A name that `nodeNamed` does not know is passed over. */
export function correctBones(
  found: BoneMap,
  corrections: BoneCorrections,
  nodeNamed: (name: string) => Object3D | undefined,
): BoneMap {
  const bones = { ...found };
  for (const bone of HUMAN_BONES) {
    const name = corrections[bone];
    if (name === null) bones[bone] = undefined;
    const node = name ? nodeNamed(name) : undefined;
    if (!node) continue;
    // A node plays one bone. If a limb loses its top bone that way, the two swap, so that a limb remains.
    const holder = HUMAN_BONES.find((other) => bones[other] === node);
    if (holder) bones[holder] = holder.includes('Upper') ? bones[bone] : undefined;
    bones[bone] = node;
  }
  return bones;
}

/** Undefined unless the map has the top bone of each limb. */
export function humanoidIn(bones: BoneMap): Humanoid | undefined {
  const limbs = limbsIn(bones);
  if (!limbs) return undefined;
  const { Spine: spine, Chest: chest } = bones;
  const between = spine && chest ? pathTo(spine, chest) : [];
  return {
    ...limbs,
    hips: bones.Hips ?? commonAncestor(limbsOf(limbs).map(({ upper }) => upper)),
    torso: [...new Set([spine, ...between, chest])].filter((node) => node !== undefined),
    neck: bones.Neck,
    head: bones.Head,
  };
}
