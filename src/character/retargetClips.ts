import type { AnimationClip, Object3D } from 'three';
import { FRAME } from './base/frameNames.js';
import { transferBetween } from './motion/transferBetween.js';
import { measureRig } from './rig/measureRig.js';
import type { Rig } from './rig/Rig.js';

/** A model from `loadCharacter`, the result of three's `GLTFLoader`, or the root object of any loaded model. */
export type RetargetModel =
  | Object3D
  | { scene: Object3D; clips?: readonly AnimationClip[]; animations?: readonly AnimationClip[] };

/**
 * Gives clips that play on `to` as `clips` play on `from`, whatever the two humanoids' bone names, axes, rest poses and
 * proportions. It changes nothing that it is given. Throws an error that says why if the skeletons cannot be paired.
 *
 * ```ts
 * const [run] = retargetClips(library.clips, library, hero);
 * new AnimationMixer(hero.scene).clipAction(run).play();
 * ```
 */
export function retargetClips(
  clips: readonly AnimationClip[],
  from: RetargetModel,
  to: RetargetModel,
): AnimationClip[] {
  const transfer = transferBetween(rigOf(from, clips), rigOf(to, []));
  if (typeof transfer === 'string') throw new Error(`The clips' model has another skeleton: ${transfer}.`);
  return clips.map((clip) => {
    const made = transfer(clip);
    if (!made) throw new Error(`Clip "${clip.name}" moves no bones that the two models share.`);
    // A track with no node's name moves the root that it is played on.
    for (const track of made.tracks) track.name = track.name.replace(`${FRAME.scene}.`, '.');
    return made;
  });
}

function rigOf(model: RetargetModel, clips: readonly AnimationClip[]): Rig {
  const own = 'scene' in model ? (model.clips ?? model.animations ?? []) : model.animations;
  return measureRig('scene' in model ? model.scene : model, [...own, ...clips]);
}
