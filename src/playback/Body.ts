import type { Controller } from '../controller/Names.js';
import type { ClipInfo, NameMap } from './clips.js';
import type { Inspection } from './inspect.js';
import type { Playback } from './Playback.js';
import type { Span } from './Span.js';

/** What shows a playback: a rig on a character's nodes, or a member's rows in a crowd's bone texture. */
export interface Body {
  /** Takes the pose of the playback's clips, times and weights. */
  pose(playback: Playback): void;
  /** Present if the body gathers root motion. */
  readonly mover: Mover | null;
}

export interface Mover {
  /** Called as an update starts. */
  reset(): void;
  /** Called just before the playback advances by this span. */
  follow(playback: Playback, span: Span): void;
}

/** A character, fitted to one controller. */
export interface Costume {
  readonly controller: Controller;
  readonly clips: readonly ClipInfo[];
  readonly options: { readonly clipMap?: NameMap };
  /** Seconds, for each of the controller's clips. */
  readonly durations: readonly number[];
  readonly unboundTracks: Inspection['unboundTracks'];
  readonly body: Body | null;
}
