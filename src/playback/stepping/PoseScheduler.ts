import type { Guard } from '../../common/callbacks/Guard.js';
import type { Playback } from '../layers/Playback.js';
import { NANOSECOND } from '../timing/instant.js';
import type { Body } from './Body.js';

/**
 * Decides when the body is posed: before each callback, and at the end of an update. Nothing has to tell it that the
 * pose is stale. It notes what a callback's pose showed, and skips the next one only if that would show the same.
 */
export class PoseScheduler {
  body: Body | null = null;
  /** Shown in place of the live playback. */
  preview: Playback | null = null;
  /** The fewest seconds between two updates' poses; Infinity for no poses at all. */
  interval = 0;
  private sinceLastPose = 0;
  /** Null unless a callback has had a pose in this update. */
  private shown: unknown[] | null = null;
  private posing = false;

  /** Modifiers and the mixer's listeners run inside a pose, so they count as callbacks of this guard. */
  constructor(private readonly guard: Guard) {}

  beginUpdate(): void {
    // Even if no time passes, the caller may have turned a bone since the last pose.
    this.shown = null;
    this.body?.beginUpdate();
  }

  /** Brings the pose up to this instant, for a callback or after a command. */
  poseIfStale(playback: Playback): void {
    if (!this.body || this.interval === Infinity) return;
    if (this.body.posesLater) return this.pose(playback);
    const fingerprint = fingerprintOf(this.preview ?? playback);
    const isSame =
      this.shown?.length === fingerprint.length && this.shown.every((each, i) => each === fingerprint[i]);
    if (!isSame || this.body.followsWorld) this.pose(playback);
    this.shown = fingerprint;
  }

  endUpdate(playback: Playback, delta: number): void {
    this.sinceLastPose += delta;
    if (this.sinceLastPose + NANOSECOND < this.interval) return;
    this.sinceLastPose = 0;
    if (this.shown) this.poseIfStale(playback);
    else this.pose(playback);
  }

  /** Poses the body now, whatever the interval. */
  pose(playback: Playback): void {
    const { body, guard } = this;
    if (!body || this.posing) return;
    const shown = this.preview ?? playback;
    if (body.posesLater) return body.pose(shown);
    shown.updateClips();
    this.shown = null;
    this.posing = true;
    guard.depth++;
    try {
      body.pose(shown);
    } catch (error) {
      guard.report(error);
    }
    guard.depth--;
    this.posing = false;
  }
}

/** All that a pose depends on, as a flat list to compare. */
function fingerprintOf(playback: Playback): unknown[] {
  playback.updateClips();
  const values: unknown[] = [playback.time];
  for (const { weight, playheads } of playback.layers) {
    values.push(weight.value, weight.outside);
    for (const playhead of playheads) {
      for (const clip of playhead.motion.clips)
        values.push(clip.source, clip.place, clip.weight * playhead.weight);
    }
  }
  return values;
}
