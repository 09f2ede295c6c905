import type { AnimationClip, KeyframeTrack, Mesh } from 'three';
import { bakeTrack } from '../tracks/bakeTrack.js';
import { holdsValue, readTrack } from '../tracks/readTrack.js';
import { TrackCache } from '../tracks/TrackCache.js';
import type { BoundSkeleton } from './BoundSkeleton.js';
import type { BoundTrack } from './BoundTrack.js';

/** A clip's tracks, by the property that each animates. */
export type TrackMap = Map<BoundTrack, KeyframeTrack>;

const slices = new TrackCache<KeyframeTrack>();

/**
 * Finds what each of a clip's tracks moves. With `splitsMorphs`, a track of all a mesh's morphs becomes one for each,
 * so that a direct blend's children can move different ones at full strength.
 */
export function bindTracks(
  clip: AnimationClip,
  skeleton: BoundSkeleton,
  splitsMorphs: boolean,
): { tracks: TrackMap; unbound: string[] } {
  const tracks: TrackMap = new Map();
  const unbound: string[] = [];
  for (const track of clip.tracks) {
    const morphs = splitsMorphs ? splitMorphs(track, skeleton) : null;
    for (const each of morphs ?? [track]) {
      const target = skeleton.bind(each.name);
      const spare = target ? readTrack(each).size - target.rest.length : -1;
      // A track may be wider than its property, as an RGBA track on a colour is, but not narrower.
      if (spare < 0) unbound.push(track.name);
      else tracks.set(target!, spare > 0 ? sliceTrack(each, 0, target!.rest.length) : each);
    }
  }
  return { tracks, unbound: [...new Set(unbound)] };
}

/** Whether a track takes its property away from rest. */
export function moves(target: BoundTrack, track: KeyframeTrack | undefined): track is KeyframeTrack {
  return track !== undefined && !holdsValue(track, target.rest);
}

function splitMorphs(track: KeyframeTrack, { nodes }: BoundSkeleton): KeyframeTrack[] | null {
  const [, nodeName] = /^(.*)\.morphTargetInfluences$/.exec(track.name) ?? [];
  const mesh = nodeName === undefined ? undefined : (nodes.ofTrack({ nodeName }) as Mesh | undefined);
  // three can bind a single morph only on a mesh that has this dictionary.
  if (!mesh?.morphTargetDictionary || mesh.morphTargetInfluences?.length !== readTrack(track).size)
    return null;
  return mesh.morphTargetInfluences.map((_, i) => sliceTrack(track, i, i + 1, `${track.name}[${i}]`));
}

function sliceTrack(track: KeyframeTrack, start: number, end: number, name = track.name): KeyframeTrack {
  return slices.get(track, `${start} ${end} ${name}`, () =>
    Object.assign(
      bakeTrack(track, (value) => value.slice(start, end)),
      { name },
    ),
  );
}
