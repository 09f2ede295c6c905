import type { BaseAnimator } from '../playback/BaseAnimator.js';

/** Ties a gameplay state to an animator. */
export interface AnimationLink {
  /** The names below are checked against its controller when the state is entered. */
  readonly animator: BaseAnimator;
  /** A bool that is true while the state is active. */
  readonly hold?: string;
  /** A trigger that is pulled on entry, and withdrawn on exit if it was not used. */
  readonly trigger?: string;
  /** The path of the state's own animation. Default: the one that `trigger` or `hold` leads to. */
  readonly state?: string;
}
