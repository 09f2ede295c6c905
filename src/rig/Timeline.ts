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
    const last = times.length - 1;
    if (seconds <= times[0] || seconds >= times[last]) {
      this.key = seconds >= times[last] ? last : 0;
      this.alpha = 0;
      return;
    }
    // Baked keys are evenly spaced, which makes the first guess right.
    let key = Math.min((((seconds - times[0]) / (times[last] - times[0])) * last) | 0, last - 1);
    let low = 0;
    let high = last - 1;
    while (low < high && (times[key] > seconds || times[key + 1] <= seconds)) {
      if (times[key] > seconds) high = key - 1;
      else low = key + 1;
      key = (low + high) >> 1;
    }
    this.key = key;
    this.alpha = (seconds - times[key]) / (times[key + 1] - times[key]);
  }
}
