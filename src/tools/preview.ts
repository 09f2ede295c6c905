import type { BaseAnimator } from '../playback/BaseAnimator.js';
import { readSnapshot, type Snapshot } from '../playback/snapshot.js';

/** Shows a snapshot's pose in place of the live one, which is left as it is. Null ends the preview. */
export function preview(animator: BaseAnimator, snapshot: Snapshot | null): void {
  const { stage } = animator;
  stage.preview = snapshot === null ? null : readSnapshot(snapshot, stage.playback);
  stage.poseNow();
}
