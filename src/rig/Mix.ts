import type { Playback } from '../playback/Playback.js';
import type { Playhead } from '../playback/Playhead.js';
import type { Group } from './Fitting.js';

/** What is left of a weight below this is rounding. */
const LEAST_WEIGHT = 1e-12;

/** One clip's part in a group's pose. */
export class Share {
  clip = 0;
  seconds = 0.5;
  weight = 0.5;
  additive = false;
  playhead: Playhead | null = null;
}

/**
 * Turns layers into one flat blend for a group of channels. Weight is handed out from the top layer down,
 * each taking its share of what remains; what is left at the bottom belongs to the rest pose.
 */
export class Mix {
  /** From the top layer's newest playhead down. Blend them in reverse. Only the first `count` are in use. */
  readonly shares: Share[] = [];
  count = 0;
  /** Takes the fades' weights as they will be this many seconds on. */
  secondsAhead = 0;

  handOut({ layers, durations }: Playback, { inside, covered }: Group): void {
    this.count = 0;
    let remaining = 1;
    for (let i = layers.length - 1; i >= 0 && remaining > LEAST_WEIGHT; i--) {
      const { table, playheads, current, fade, weight: layerWeight, outside } = layers[i];
      const available = remaining * layerWeight * (inside[i] ? 1 : outside);
      const gain = fade && this.secondsAhead > 0 ? this.secondsAhead / fade.duration : 0;
      for (let j = playheads.length - 1; j >= 0 && available > 0; j--) {
        const playhead = playheads[j];
        const { state, childWeights } = playhead;
        // `playhead.place`, spelt out, since a getter that is not inlined boxes its result.
        const place = playhead.backwards ? Math.max(1 - playhead.along, 0) : Math.min(playhead.along, 1);
        const faded = playhead.weight + gain * (playhead === current ? 1 : -playhead.startWeight);
        for (let k = state.clips.length - 1; k >= 0; k--) {
          const clip = state.clips[k];
          const weight = available * faded * childWeights[k];
          const overrides = i > 0 && !table.additive;
          if (weight <= LEAST_WEIGHT || (overrides && !covered[clip])) continue;
          if (overrides) remaining -= weight;
          const share = (this.shares[this.count++] ??= new Share());
          share.clip = clip;
          share.seconds = place * durations[clip];
          share.weight = weight;
          share.additive = table.additive;
          share.playhead = playhead;
        }
      }
    }
  }
}
