import { Stored, type StoredFormat } from '../../shell/Stored.js';

const FORMAT: StoredFormat<{ seconds: number | null }> = {
  key: 'three-animator.course',
  label: 'course times',
  version: 1,
  fallback: { seconds: null },
  read: (record) => ({ seconds: record.get('seconds').number(Number.MIN_VALUE) }),
};

/** The course's record, kept between visits. */
export class BestTime {
  private readonly stored;

  constructor(report: (problem: string) => void) {
    this.stored = new Stored(FORMAT, report);
  }

  /** Null until the course has been finished. */
  get seconds(): number | null {
    return this.stored.value.seconds;
  }

  /** Keeps the time if it is a new best, and tells whether it is. */
  offer(seconds: number): boolean {
    // Another tab may have done better meanwhile.
    this.stored.reload();
    if (seconds >= (this.seconds ?? Infinity)) return false;
    this.stored.save({ seconds });
    return true;
  }
}
