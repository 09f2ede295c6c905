import type { AnimationAction, AnimationMixer, Object3D } from 'three';
import type { ClipPart } from '../binding/BoundClip.js';
import { toMixerClip } from './toMixerClip.js';

/** A part that a pose plays, and the action that plays it. */
interface Slot {
  readonly part: ClipPart;
  readonly action: AnimationAction;
}

/**
 * The animator's own actions on a mixer. They are paused, and each pose lists them afresh with a time and a weight.
 * The caller's actions on the same mixer are never touched.
 */
export class ActionList {
  /** For each part, an action for each playhead that has shown it at once. Idle states have none. */
  private readonly pools = new Map<ClipPart, AnimationAction[]>();
  /** What the mixer is playing, in its order. */
  private playing: readonly Slot[] = [];
  /** The list that is being made. It is `playing` itself for as long as the two agree, as they do in most poses. */
  private listed = this.playing;
  private count = 0;
  private readonly stats: AnimationMixer['stats']['actions'];

  constructor(
    private readonly mixer: AnimationMixer,
    private readonly root: Object3D,
  ) {
    this.stats = mixer.stats.actions;
  }

  /** Whether the caller has stopped them, as `stopAllAction` does. */
  get wereStopped(): boolean {
    return this.playing.length > 0 && !this.playing[0].action.isScheduled();
  }

  /** Whether the mixer is playing any action that is not one of these. Ask only if they were not stopped. */
  get hasOthers(): boolean {
    return this.stats.inUse > this.playing.length;
  }

  /** Whether the list differs from what the mixer is playing. */
  get changed(): boolean {
    return this.listed !== this.playing || this.count !== this.playing.length;
  }

  begin(): void {
    this.listed = this.playing;
    this.count = 0;
  }

  add(part: ClipPart, time: number, weight: number): void {
    if (this.listed[this.count]?.part !== part) this.branchOff(part);
    const { action } = this.listed[this.count++];
    action.time = time;
    action.weight = weight;
  }

  /**
   * Has the mixer play the list. It blends rotations in the order that actions were started, and the result depends
   * on that. Starting them all again makes the pose follow from the playback alone, whatever came before.
   */
  restart(whileStopped: () => void): void {
    const next = this.listed.slice(0, this.count);
    // Stopping an action rewinds it.
    const times = next.map(({ action }) => action.time);
    this.stop();
    whileStopped();
    next.forEach(({ action }, i) => Object.assign(action.play(), { paused: true, time: times[i] }));
    this.playing = next;
  }

  /** Stops them, and has the mixer forget them. */
  clear(): void {
    this.stop();
    for (const action of [...this.pools.values()].flat())
      this.mixer.uncacheAction(action.getClip(), this.root);
    this.pools.clear();
    this.begin();
  }

  /** Ends the list with this part, on an action that the list does not use yet. */
  private branchOff(part: ClipPart): void {
    const earlier = this.listed.slice(0, this.count);
    const pool = this.pools.get(part) ?? [];
    const taken = earlier.filter((slot) => slot.part === part).length;
    pool[taken] ??= this.mixer.clipAction(toMixerClip(part), this.root);
    this.pools.set(part, pool);
    this.listed = [...earlier, { part, action: pool[taken] }];
  }

  private stop(): void {
    for (const { action } of this.playing) action.stop();
    this.playing = [];
  }
}
