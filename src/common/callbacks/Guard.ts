/** Runs callbacks so that one that throws stops no other: the first error waits here until all have run. */
export class Guard {
  /** How many callbacks are running now, one inside another. */
  depth = 0;
  private fault: { error: unknown } | null = null;

  call(callback: () => void): void {
    this.depth++;
    try {
      callback();
    } catch (error) {
      this.report(error);
    } finally {
      this.depth--;
    }
  }

  refuse(method: string): void {
    if (this.depth > 0) throw new Error(`${method}() cannot be called inside one of its own callbacks.`);
  }

  report(error: unknown): void {
    this.fault ??= { error };
  }

  /** Throws the first error since the last call, unless a callback is still running. */
  rethrow(): void {
    const { fault } = this;
    if (!fault || this.depth > 0) return;
    this.fault = null;
    throw fault.error;
  }
}
