import type { Playback } from '../playback/Playback.js';
import type { Fitting } from './Fitting.js';
import { Mix } from './Mix.js';
import { Slot } from './Slot.js';

const mix = new Mix();
const poses = new WeakMap<Fitting, Pose>();

/** Bodies are posed one at a time, so clones share one of these. */
export function poseOf(fitting: Fitting): Pose {
  if (!poses.has(fitting)) poses.set(fitting, new Pose(fitting));
  return poses.get(fitting)!;
}

/** The value of every channel, in one buffer. */
export class Pose {
  readonly values: Float64Array;
  /** By channel. */
  readonly slots: readonly Slot[];
  private readonly rest: Float64Array;

  constructor(private readonly fitting: Fitting) {
    const { rests, repertoire } = fitting;
    this.rest = Float64Array.from(rests.flatMap((rest) => rest ?? []));
    this.values = this.rest.slice();
    let end = 0;
    this.slots = repertoire.channels.map(({ type }, i) => {
      const start = end;
      end += rests[i]?.length ?? 0;
      return new Slot(type, start, this.values.subarray(start, end));
    });
  }

  blend(playback: Playback | undefined): void {
    const { slots, fitting } = this;
    this.values.set(this.rest);
    for (let i = 0; i < slots.length; i++) slots[i].weight = 0;
    for (let group = 0; playback && group < fitting.groups.length; group++) {
      mix.handOut(playback, fitting.groups[group]);
      this.play(group, false);
      this.play(group, true);
    }
    for (let i = 0; i < slots.length; i++) if (slots[i].weight > 0) slots[i].fill();
  }

  private play(group: number, additive: boolean): void {
    for (let i = mix.count - 1; i >= 0; i--) {
      const share = mix.shares[i];
      if (share.additive !== additive) continue;
      const part = this.fitting.part(group, share.clip, additive);
      for (let j = 0; j < part.length; j++) {
        const { channel, curve } = part[j];
        if (additive) this.slots[channel].add(curve, share);
        else this.slots[channel].blend(curve, share);
      }
    }
  }
}
