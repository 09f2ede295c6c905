import {
  AdditiveAnimationBlendMode,
  AnimationClip,
  NormalAnimationBlendMode,
  type KeyframeTrack,
} from 'three';
import type { ClipPart } from '../binding/BoundClip.js';
import { createTrackLike } from '../binding/tracks/bakeTrack.js';
import { KeySearch } from '../binding/tracks/KeySearch.js';
import { readTrack } from '../binding/tracks/readTrack.js';
import { createInterpolantWith, ENDINGS, type Endings } from '../binding/tracks/splineEndings.js';
import { TrackCache } from '../binding/tracks/TrackCache.js';
import {
  ConstantInterpolant,
  LerpInterpolant,
  SlerpInterpolant,
  SplineInterpolant,
  StepInterpolant,
} from './interpolants.js';

const mixerTracks = new TrackCache<KeyframeTrack>();
const searchesByClip = new WeakMap<AnimationClip, KeySearch[]>();

/** A clip for the mixer to play. A mixer gives each clip one clock, so each call makes another, of the same tracks. */
export function toMixerClip({ clip: { clip, additive }, endings, tracks }: ClipPart): AnimationClip {
  const played = tracks.map(([{ name }, track]) => toMixerTrack(track, name, endings, clip));
  const blendMode = additive ? AdditiveAnimationBlendMode : NormalAnimationBlendMode;
  return new AnimationClip(clip.name, clip.duration, played, blendMode);
}

/** A track with the very same keys, under the name that its property goes by, and with one of our interpolants. */
function toMixerTrack(
  track: KeyframeTrack,
  name: string,
  endings: Endings,
  clip: AnimationClip,
): KeyframeTrack {
  return mixerTracks.get(track, `${ENDINGS.indexOf(endings)} ${name}`, () => {
    const create = interpolantFactory(track, endings, clip);
    const createInterpolant = (result?: number[] | null): unknown =>
      // The mixer passes null, and then hands over its own buffer.
      Object.assign(create(), { resultBuffer: result === undefined ? [] : result });
    return Object.assign(createTrackLike(track, name, track.times, track.values), { createInterpolant });
  });
}

function interpolantFactory(track: KeyframeTrack, endings: Endings, clip: AnimationClip): () => object {
  const { interpolation, isConstant, isRotation, size } = readTrack(track);
  if (interpolation === 'spline') return () => new SplineInterpolant(createInterpolantWith(track, endings));
  const search = findSearch(track, clip);
  const Straight = isRotation ? SlerpInterpolant : LerpInterpolant;
  const Moving = interpolation === 'step' ? StepInterpolant : Straight;
  const Kind = isConstant ? ConstantInterpolant : Moving;
  return () => new Kind(search, track.values, size);
}

/** A clip's tracks mostly have the same key times, though each in an array of its own. */
function findSearch({ times }: KeyframeTrack, clip: AnimationClip): KeySearch {
  const searches = searchesByClip.get(clip) ?? [];
  const found = searches.find(
    (other) => other.times.length === times.length && times.every((time, i) => time === other.times[i]),
  );
  if (!found) searchesByClip.set(clip, [...searches, new KeySearch(times)]);
  return found ?? searchesByClip.get(clip)!.at(-1)!;
}
