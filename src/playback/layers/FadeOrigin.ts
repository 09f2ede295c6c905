import type { WeightedClip } from '../motion/WeightedClip.js';
import type { LayerWeight } from './LayerWeight.js';
import type { Playhead } from './Playhead.js';

/** The most that are kept while fades overlap. */
export const MAX_FADE_ORIGINS = 16;

/**
 * Where every clip stood, and how much it weighed, as a fade began. From these a body works out which way round each
 * bone set off, and keeps to that way. They belong to playback so that a snapshot holds them.
 */
export interface FadeOrigin {
  readonly layers: ReadonlyMap<LayerWeight, { readonly weight: number; readonly outside: number }>;
  readonly clips: ReadonlyMap<WeightedClip, ClipOrigin>;
}

/** Its `weight` is its share of its layer. */
export type ClipOrigin = Readonly<Pick<WeightedClip, 'weight' | 'cycle' | 'time'>>;

/** The layers' clips must be up to date. */
export function recordFadeOrigin(
  layers: readonly { weight: LayerWeight; playheads: readonly Playhead[] }[],
): FadeOrigin {
  const clips = new Map<WeightedClip, ClipOrigin>();
  for (const { playheads } of layers) {
    for (const { motion, weight } of playheads) {
      for (const clip of motion.clips)
        clips.set(clip, { weight: weight * clip.weight, cycle: clip.cycle, time: clip.time });
    }
  }
  return {
    layers: new Map(layers.map(({ weight }) => [weight, { weight: weight.value, outside: weight.outside }])),
    clips,
  };
}

export function showedIn(origins: readonly FadeOrigin[], { motion }: Playhead): boolean {
  return origins.some(({ clips }) => motion.clips.some((clip) => clips.get(clip)?.weight));
}
