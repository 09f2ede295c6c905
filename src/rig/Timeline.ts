/**
 * The key times that tracks have in common. It remembers its last search, so a clip's tracks, and any
 * animators at the same time, pay for one search between them.
 */
export class Timeline {
  /** The last key at or before the time, and the share of the way from it to the next. */
  key = 0;
  alpha = 0.5;
  seconds = NaN;

  constructor(readonly times: Float32Array | Float64Array) {}

  /** Finds `seconds`, which the caller has set. Outside the keys, the nearest one holds. */
  search(): void {
    const { times, seconds } = this;
    let key = 0;
    for (let last = times.length - 1; key < last;) {
      const middle = (key + last + 1) >> 1;
      if (times[middle] > seconds) last = middle - 1;
      else key = middle;
    }
    this.key = key;
    const isBetween = key < times.length - 1 && seconds > times[key];
    this.alpha = isBetween ? (seconds - times[key]) / (times[key + 1] - times[key]) : 0;
  }
}
