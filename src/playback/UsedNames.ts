import type { Listeners } from './events/Listeners.js';

export type UsedNameKind = 'parameters' | 'layers' | 'states' | 'events' | 'windows' | 'curves';

/** The controller's names that an animator's caller has used, so that an editor can tell which it must keep. */
export class UsedNames {
  readonly byKind: Partial<Record<UsedNameKind, Set<string>>> = {};
  /** The depth of callbacks at which a tool is making calls of its own, or -1. */
  private ignoredDepth = -1;

  constructor(private readonly listeners: Listeners) {}

  note(kind: UsedNameKind, name: string): void {
    if (this.ignoredDepth !== this.listeners.depth) (this.byKind[kind] ??= new Set()).add(name);
  }

  /** Runs a tool's own calls without noting their names. Those of the listeners that they set off still count. */
  ignoring<Result>(calls: () => Result): Result {
    const before = this.ignoredDepth;
    this.ignoredDepth = this.listeners.depth;
    try {
      return calls();
    } finally {
      this.ignoredDepth = before;
    }
  }
}
