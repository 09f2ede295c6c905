import type { Mask } from '../../controller/tables.js';
import type { Playback } from '../layers/Playback.js';
import type { ClipSet } from '../motion/ClipSet.js';
import type { ClipSource } from '../motion/ClipSource.js';

/** A track of a clip that moves nothing on a body. */
export interface UnboundTrack {
  readonly clip: string;
  readonly track: string;
}

/** A node that a mask can name. */
export interface BoneInfo {
  /** The controller's name for it. */
  readonly name: string;
  /** How many listed nodes lie above it. */
  readonly depth: number;
}

/** What shows a playback: a mixer on a character's nodes, or a member's place in a crowd's bone texture. */
export interface Body {
  readonly unboundTracks: readonly UnboundTrack[];
  /** Whether its pose can change with no change in the playback, as when an IK target moves. */
  readonly followsWorld: boolean;
  /** Whether `pose` only notes the playback, and reads its clips when they are needed, as a crowd's member does. */
  readonly posesLater?: boolean;
  /** Gets ready to show more clips and masks. It throws if it cannot, before playback has taken them on. */
  include(sources: readonly ClipSource[], masks: readonly Mask[]): void;
  /** In tree order. */
  listBones(): BoneInfo[];
  /** Called as an update starts. */
  beginUpdate(): void;
  /** Called just before the playback advances by this long. */
  advance(playback: Playback, seconds: number): void;
  /** Takes the pose of the playback's clips, which are up to date unless it `posesLater`. */
  pose(playback: Playback): void;
  /** Gives the rest pose back, for good. */
  release(): void;
}

/** Makes a character's body for one controller's clips, or throws if they do not fit. Null is for logic alone. */
export type BodyFactory = (clipSet: ClipSet, current: Body | null) => Body | null;
