import type { Playback } from '../playback/Playback.js';
import type { Fitting, Group } from './Fitting.js';
import { Mix } from './Mix.js';
import { Slot } from './Slot.js';

const mix = new Mix();

/** The value of every channel, in one buffer. Bodies are posed one at a time, so clones share one. */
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
    this.slots = repertoire.channels.map(({ curve }, i) => {
      const start = end;
      end += rests[i]?.length ?? 0;
      return new Slot(curve, start, this.values.subarray(start, end));
    });
  }

  blend(playback: Playback | undefined): void {
    const { slots, fitting } = this;
    this.values.set(this.rest);
    for (const slot of slots) slot.weight = 0;
    for (let i = 0; playback && i < fitting.groups.length; i++) {
      const group = fitting.groups[i];
      mix.handOut(playback, group);
      this.play(group, false);
      this.play(group, true);
    }
    for (const slot of slots) if (slot.weight > 0) slot.fill();
  }

  private play(group: Group, additive: boolean): void {
    for (let i = mix.count - 1; i >= 0; i--) {
      const share = mix.shares[i];
      if (share.additive !== additive) continue;
      const part = this.fitting.part(group, share.clip, additive);
      for (const { channel, curve } of part) {
        if (additive) this.slots[channel].add(curve, share);
        else this.slots[channel].blend(curve, share);
      }
    }
  }
}
