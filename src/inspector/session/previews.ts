import { isolateState, LAST_PLACE } from './isolateState.js';
import type { Session } from './Session.js';

/** Poses the character at a place in a state, from 0 to 1. A state that is only in the draft shows nothing. */
export function previewState(session: Session, path: string, at: number): void {
  const moment = session.moment();
  const state = moment.setup.state(path);
  if (state) session.previewPose(isolateState(moment, state, at).snapshot());
}

/** The same for a clip alone, whether or not a state plays it. */
export function previewClip(session: Session, clip: string, at: number): void {
  const moment = session.moment();
  const { setup } = moment;
  if (!setup.clipNames.includes(clip)) return;
  const twin = isolateState(moment, setup.layers[0].states[0], 0);
  twin.playClip(clip, { fadeIn: 0 });
  twin.update(Math.min(at, LAST_PLACE) * setup.secondsOf(clip));
  session.previewPose(twin.snapshot());
}
