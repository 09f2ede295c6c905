import type { Inspection } from '../../../index.js';
import type { Session } from '../../session/Session.js';
import { TransitionLoop } from '../../session/TransitionLoop.js';

/** A longer frame is a stall, or a hidden tab. */
const MAX_FRAME_SECONDS = 0.1;

/** Runs a `TransitionLoop` on the page's own frames, so that it also plays while the app is paused. */
export class TransitionPreview {
  /** The loop's layer at its latest frame. */
  layer: Inspection['layers'][number] | null = null;
  private running: { readonly session: Session; readonly layerName: string; readonly index: number } | null =
    null;
  private request = 0;

  isPlaying(session: Session, layerName: string, index: number | undefined): boolean {
    const { running } = this;
    return running?.session === session && running.layerName === layerName && running.index === index;
  }

  start(session: Session, layerName: string, index: number): void {
    this.stop();
    this.running = { session, layerName, index };
    const loop = new TransitionLoop(session, layerName, index);
    let last: number | null = null;
    const frame = (now: number): void => {
      this.layer = loop.advance(Math.min((now - (last ?? now)) / 1000, MAX_FRAME_SECONDS));
      last = now;
      this.request = requestAnimationFrame(frame);
    };
    this.request = requestAnimationFrame(frame);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
    this.running?.session.endPosePreview();
    this.running = this.layer = null;
  }
}
