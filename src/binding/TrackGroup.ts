import type { Object3D } from 'three';
import type { Mask } from '../controller/tables.js';
import type { ClipSource } from '../playback/motion/ClipSource.js';
import type { BoundClip } from './BoundClip.js';
import type { Properties } from './flattenLayers.js';
import type { BoundTrack } from './skeleton/BoundTrack.js';

/** Whether a node is inside a mask, by the mask's key. */
export type MaskTests = ReadonlyMap<string, (node: Object3D) => boolean>;

/** Properties that every mask and every clip treats alike, so that a clip has one weight for them all. */
export class TrackGroup implements Properties<BoundClip> {
  readonly tracks: BoundTrack[] = [];

  constructor(
    readonly index: number,
    /** The keys of the masks that hold them. */
    private readonly masks: readonly string[],
    private readonly clipOf: (source: ClipSource) => BoundClip | null,
  ) {}

  isInside({ key }: Mask): boolean {
    return this.masks.includes(key);
  }

  /** One of its tracks in a group of its own, which one more mask holds. */
  alsoInside(maskKey: string, track: BoundTrack, index: number): TrackGroup {
    const group = new TrackGroup(index, [...this.masks, maskKey], this.clipOf);
    group.tracks.push(track);
    return group;
  }

  contentOf(source: ClipSource): BoundClip | null {
    const clip = this.clipOf(source);
    return clip?.covers(this.tracks[0]) ? clip : null;
  }
}

/** Sorts properties into as few groups as the masks and the clips allow. Most bodies need from one to three. */
export function groupTracks(
  tracks: readonly BoundTrack[],
  masks: MaskTests,
  clips: readonly BoundClip[],
  clipOf: (source: ClipSource) => BoundClip | null,
): TrackGroup[] {
  const partial = clips.filter(({ coversSome }) => coversSome);
  const groups = new Map<string, TrackGroup>();
  for (const track of tracks) {
    const inside = [...masks].flatMap(([key, holds]) => (holds(track.node) ? key : []));
    const signature = inside.join() + partial.map((clip) => Number(clip.covers(track))).join('');
    if (!groups.has(signature)) groups.set(signature, new TrackGroup(groups.size, inside, clipOf));
    groups.get(signature)!.tracks.push(track);
  }
  return [...groups.values()];
}
