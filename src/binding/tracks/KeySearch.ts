/**
 * Finds a time among key times that several tracks have in common. It remembers its last search, so a clip's tracks
 * pay for one search between them.
 */
export class KeySearch {
  /** The last key at or before the time. */
  key = 0;
  /** The share of the way from that key to the next. */
  alpha = 0;
  private time = NaN;

  constructor(readonly times: ArrayLike<number>) {}

  /** Outside the keys, the nearest one holds. */
  find(time: number): void {
    if (time === this.time) return;
    const { times } = this;
    let key = 0;
    for (let last = times.length - 1; key < last;) {
      const middle = (key + last + 1) >> 1;
      if (times[middle] > time) last = middle - 1;
      else key = middle;
    }
    const isBetween = key < times.length - 1 && time > times[key];
    this.time = time;
    this.key = key;
    this.alpha = isBetween ? (time - times[key]) / (times[key + 1] - times[key]) : 0;
  }
}
