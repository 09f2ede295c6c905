import type { State } from '../../controller/tables.js';

/** Keeps a layer from entering one state twice in an instant, which transitions that take no time could do for ever. */
export class CycleGuard {
  /** False in a dry run, whose cycles the real animator reports. */
  warns = true;
  private entered: State[] = [];
  /** Each cycle is reported once. */
  private reported: Set<string> | null = null;

  beginInstant(): void {
    if (this.entered.length > 0) this.entered = [];
  }

  noteEntry(state: State): void {
    this.entered.push(state);
  }

  /** False, with a warning, if the layer has been in this state at this instant already. */
  mayEnter(state: State): boolean {
    const first = this.entered.indexOf(state);
    if (first < 0 || !this.warns) return first < 0;
    const paths = this.entered.slice(first).flatMap(({ layer, path }) => (layer === state.layer ? path : []));
    const key = paths.toSorted().join();
    if (!this.reported?.has(key)) {
      (this.reported ??= new Set()).add(key);
      const cycle = [...paths, state.path].join(' → ');
      console.warn(`three-animator: stopped the cycle ${cycle}: a state is entered once an instant.`);
    }
    return false;
  }
}
