import { AdditiveAnimationBlendMode, AnimationClip, KeyframeTrack, NormalAnimationBlendMode } from 'three';
import type { Curve } from './Curve.js';
import type { Fitting } from './Fitting.js';

/** By group, then by clip and mode: the clips that the mixer plays. Null where there is nothing to play. */
const partsByFitting = new WeakMap<Fitting, Map<number, AnimationClip[] | null>>();

/** Numbers each clip of each group, once as it overrides and once as it adds. */
export function partId({ repertoire }: Fitting, group: number, clip: number, additive: boolean): number {
  return (group * repertoire.clips.length + clip) * 2 + (additive ? 1 : 0);
}

/**
 * A clip cut down to one group's tracks that leave the rest pose; null if none does. A mixer gives each clip
 * one clock, so each playhead that shows it at once takes another `copy`. All are shared between animators.
 */
export function partOf(
  fitting: Fitting,
  group: number,
  clip: number,
  additive: boolean,
  copy: number,
): AnimationClip | null {
  if (!partsByFitting.has(fitting)) partsByFitting.set(fitting, new Map());
  const parts = partsByFitting.get(fitting)!;
  const id = partId(fitting, group, clip, additive);
  if (!parts.has(id)) parts.set(id, cutPart(fitting, group, clip, additive));
  const copies = parts.get(id);
  if (!copies) return null;
  const [{ name, duration, tracks, blendMode }] = copies;
  return (copies[copy] ??= new AnimationClip(name, duration, tracks, blendMode));
}

function cutPart(fitting: Fitting, group: number, clip: number, additive: boolean): AnimationClip[] | null {
  const { channels, clips } = fitting.repertoire;
  const tracks = fitting.groups[group].channels.flatMap((channel) => {
    const curve = fitting.curve(clip, channel, additive);
    return curve ? trackOf(channels[channel].name, curve) : [];
  });
  const mode = additive ? AdditiveAnimationBlendMode : NormalAnimationBlendMode;
  return tracks.length > 0 ? [new AnimationClip(clips[clip].name, clips[clip].duration, tracks, mode)] : null;
}

/** The mixer takes only a name, a type and a size from the track; its values come from the sampler. */
function trackOf(name: string, curve: Curve): KeyframeTrack {
  const track = new KeyframeTrack(name, [0], new Float32Array(curve.size));
  return Object.assign(track, { ValueTypeName: curve.type, createInterpolant: () => curve.createSampler() });
}
