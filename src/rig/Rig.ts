import { AnimationMixer, type AnimationAction, type Object3D } from 'three';
import type { Body, Mover } from '../playback/Body.js';
import type { Playback } from '../playback/Playback.js';
import type { Fitting } from './Fitting.js';
import { Mix, type Share } from './Mix.js';
import { partId, partOf } from './parts.js';
import { PoseKeeper } from './PoseKeeper.js';
import type { Target } from './Targets.js';

/** Keeps weights that should sum to 1 from rounding to less, which would cost a blend with the rest pose. */
const WEIGHT_MARGIN = 1 + 1e-12;

/** The actions that play one part, and how many of them this pose has taken. */
interface Pool {
  readonly actions: (AnimationAction | null)[];
  taken: number;
  pose: number;
}

const mix = new Mix();
const times: number[] = [];

/** Applies a playback's clips, times and weights through an `AnimationMixer`, whose own clock never runs. */
export class Rig implements Body {
  private readonly mixer: AnimationMixer;
  private readonly keeper: PoseKeeper;
  /** Made as parts are first played, so that idle states cost nothing. */
  private readonly pools = new Map<number, Pool>();
  /** The first `playingCount` are the mixer's active actions, in its order. */
  private readonly playing: AnimationAction[] = [];
  private playingCount = 0;
  private poses = 0;

  constructor(
    root: Object3D,
    private readonly fitting: Fitting,
    targets: readonly (Target | null)[],
    readonly mover: Mover | null,
  ) {
    this.mixer = new AnimationMixer(root);
    // The root is the caller's to place unless a clip really moves it, and a material may be another's too.
    const kept = (target: Target | null, channel: number): boolean =>
      target?.property === 'other' ? !target.shared : target?.node !== root || fitting.moves(channel);
    this.keeper = new PoseKeeper(targets.filter(kept));
  }

  pose(playback: Playback): void {
    this.keeper.restore();
    this.setActions(playback);
    this.mixer.update(0);
    this.keeper.keep();
  }

  /** Gives the rest pose back. Posing again is allowed. */
  release(): void {
    this.keeper.restore();
    this.mixer.stopAllAction();
    this.playingCount = 0;
    this.keeper.keep();
  }

  private setActions(playback: Playback): void {
    const { playing, fitting } = this;
    this.poses = (this.poses + 1) & 0x3fffffff;
    let count = 0;
    let reordered = false;
    for (let group = 0; group < fitting.groups.length; group++) {
      mix.handOut(playback, fitting.groups[group]);
      for (let i = mix.count - 1; i >= 0; i--) {
        const action = this.takeAction(group, mix.shares[i]);
        if (!action) continue;
        reordered ||= count >= this.playingCount || playing[count] !== action;
        playing[count++] = action;
      }
    }
    if (reordered || count !== this.playingCount) this.restart(count);
  }

  private takeAction(group: number, share: Share): AnimationAction | null {
    const pool = this.poolOf(partId(this.fitting, group, share.clip, share.additive));
    if (pool.pose !== this.poses) pool.taken = 0;
    pool.pose = this.poses;
    if (pool.taken === pool.actions.length) {
      const part = partOf(this.fitting, group, share.clip, share.additive, pool.taken);
      pool.actions.push(part && this.mixer.clipAction(part));
    }
    const action = pool.actions[pool.taken++];
    if (!action) return null;
    action.time = share.seconds;
    action.weight = share.additive ? share.weight : share.weight * WEIGHT_MARGIN;
    return action;
  }

  private poolOf(id: number): Pool {
    let pool = this.pools.get(id);
    if (!pool) this.pools.set(id, (pool = { actions: [], taken: 0, pose: 0 }));
    return pool;
  }

  /**
   * The mixer blends rotations in the order that actions were started, and the result depends on it. Starting
   * them all again makes the pose follow from the playback alone, whatever came before.
   */
  private restart(count: number): void {
    const { playing } = this;
    // Stopping an action rewinds it.
    for (let i = 0; i < count; i++) times[i] = playing[i].time;
    this.mixer.stopAllAction();
    for (let i = 0; i < count; i++) playing[i].play().time = times[i];
    this.playingCount = count;
  }
}
