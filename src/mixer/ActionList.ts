import type { AnimationAction, AnimationClip, AnimationMixer, Object3D } from 'three';
import type { ClipPart } from '../binding/BoundClip.js';
import { toMixerClip } from './toMixerClip.js';

/** The actions that play one part, one for each playhead that has shown it at once. */
interface Pool {
  readonly actions: AnimationAction[];
  /** How many are in the list of the pose numbered `pose`. */
  taken: number;
  pose: number;
}

/**
 * The animator's own actions on a mixer. They are paused, and each pose lists them afresh with a time and a weight.
 * The caller's actions on the same mixer are never touched.
 */
export class ActionList {
  /** Made as parts are first played, so that idle states cost nothing. */
  private readonly pools = new Map<ClipPart, Pool>();
  /** Those that the mixer is playing, in its order. */
  private playing: readonly AnimationAction[] = [];
  private readonly listed: AnimationAction[] = [];
  private count = 0;
  private pose = 0;

  constructor(
    private readonly mixer: AnimationMixer,
    private readonly root: Object3D,
  ) {}

  /** Whether the caller has stopped them, as `stopAllAction` does. */
  get wereStopped(): boolean {
    return this.playing.length > 0 && !this.playing[0].isScheduled();
  }

  /** Whether the mixer is playing any action that is not one of these. */
  get hasOthers(): boolean {
    return this.mixer.stats.actions.inUse > (this.wereStopped ? 0 : this.playing.length);
  }

  /** Whether the list differs from what the mixer is playing. */
  get changed(): boolean {
    const { playing, listed, count } = this;
    if (count !== playing.length) return true;
    for (let i = 0; i < count; i++) if (listed[i] !== playing[i]) return true;
    return false;
  }

  begin(): void {
    this.count = 0;
    // Wrapping keeps it a small integer.
    this.pose = (this.pose + 1) & 0x3fffffff;
  }

  add(part: ClipPart, time: number, weight: number): void {
    let pool = this.pools.get(part);
    if (!pool) this.pools.set(part, (pool = { actions: [], taken: 0, pose: this.pose }));
    if (pool.pose !== this.pose) pool.taken = 0;
    pool.pose = this.pose;
    const action = (pool.actions[pool.taken++] ??= this.mixer.clipAction(toMixerClip(part), this.root));
    action.time = time;
    action.weight = weight;
    this.listed[this.count++] = action;
  }

  /**
   * Has the mixer play the list. It blends rotations in the order that actions were started, and the result depends
   * on that. Starting them all again makes the pose follow from the playback alone, whatever came before.
   */
  restart(whileStopped: () => void): void {
    const next = this.listed.slice(0, this.count);
    // Stopping an action rewinds it.
    const times = next.map(({ time }) => time);
    this.stop();
    whileStopped();
    next.forEach((action, i) => Object.assign(action.play(), { paused: true, time: times[i] }));
    this.playing = next;
  }

  /** Stops them, and has the mixer forget them. */
  clear(): void {
    this.stop();
    const clips: AnimationClip[] = [...this.pools.values()].flatMap(({ actions }) =>
      actions.map((action) => action.getClip()),
    );
    for (const clip of clips) this.mixer.uncacheAction(clip, this.root);
    this.pools.clear();
    this.listed.length = this.count = 0;
  }

  private stop(): void {
    for (const action of this.playing) action.stop();
    this.playing = [];
  }
}
