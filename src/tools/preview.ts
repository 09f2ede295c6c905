import { CORE } from '../playback/AnimatorCore.js';
import type { BaseAnimator } from '../playback/BaseAnimator.js';
import type { Snapshot } from '../playback/snapshot/SnapshotData.js';

/** Shows a snapshot's pose in place of the live one, which is left as it is. Null ends the preview. */
export function preview(animator: BaseAnimator, snapshot: Snapshot | null): void {
  animator[CORE].preview(snapshot);
}
