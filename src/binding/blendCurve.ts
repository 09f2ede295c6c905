import type { CurveKey } from '../controller/definition.js';
import type { Playback } from '../playback/layers/Playback.js';
import type { WeightedClip } from '../playback/motion/WeightedClip.js';
import { FlatBlend, flattenLayers, type Properties } from './flattenLayers.js';

interface CurveContent {
  readonly keys: readonly CurveKey[];
  readonly additive: boolean;
}

/** A curve is layered as a track is, except that no mask leaves it out. Its rest value is 0. */
export function blendCurve(playback: Playback, name: string): number {
  playback.updateClips();
  const curve: Properties<CurveContent> = {
    isInside: () => true,
    contentOf: ({ curves, use }) =>
      curves.has(name) ? { keys: curves.get(name)!, additive: use.additive } : null,
  };
  const { entries } = flattenLayers(playback.layers, curve, new FlatBlend<WeightedClip, CurveContent>());
  return entries.reduce(
    (sum, { clip, content, weight }) => sum + weight * sampleCurve(content.keys, clip.place),
    0,
  );
}

/** Straight between the keys. Outside them, the nearest holds. */
function sampleCurve(keys: readonly CurveKey[], place: number): number {
  const next = keys.findIndex(([at]) => at > place);
  if (next <= 0) return keys.at(next)![1];
  const [[from, start], [to, end]] = [keys[next - 1], keys[next]];
  return start + ((end - start) * (place - from)) / (to - from);
}
