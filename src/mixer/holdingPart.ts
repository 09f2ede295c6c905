import type { ClipPart } from '../binding/BoundClip.js';
import type { ClipBinding } from '../binding/ClipBinding.js';
import type { BoundTrack } from '../binding/skeleton/BoundTrack.js';
import type { TrackMap } from '../binding/skeleton/bindTracks.js';
import { ENDINGS } from '../binding/tracks/splineEndings.js';

/**
 * A part with a track for each of these properties, to play at weight 0 beside the caller's own actions. When the
 * last action on a property stops, the mixer writes its rest value back, and a `PoseKeeper` would take that for a
 * change by the caller and undo it. With this playing, no action is ever the last.
 */
export function holdingPart(binding: ClipBinding, targets: readonly BoundTrack[]): ClipPart | null {
  const any: TrackMap = new Map(
    binding.clips.flatMap(({ clip, source }) => [...binding.tracksOf(clip, source.mirrored)]),
  );
  const tracks = targets.flatMap((target) =>
    any.has(target) && !target.isShared ? [[target, any.get(target)!] as const] : [],
  );
  return tracks.length > 0 ? { clip: binding.clips[0], endings: ENDINGS[0], tracks } : null;
}
