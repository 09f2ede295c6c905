export interface StoredFormat<Value> {
  readonly key: string;
  /** What it is, for messages: "best scores". */
  readonly label: string;
  readonly version: number;
  readonly fallback: Value;
  isValid(value: Partial<Value>): boolean;
}

/**
 * A versioned record in localStorage. Where storage is blocked it lasts for the visit. A newer record is
 * left alone, and a corrupt one is moved to `<key>.corrupt`; both are reported.
 */
export class Stored<Value extends object> {
  value: Value;
  private writable = true;

  constructor(
    private readonly format: StoredFormat<Value>,
    private readonly report: (problem: string) => void,
  ) {
    this.value = format.fallback;
    this.reload();
  }

  /** Reads the record again, in case another tab has changed it. */
  reload(): void {
    if (!this.writable) return;
    try {
      const text = localStorage.getItem(this.format.key);
      if (text !== null) this.adopt(text);
    } catch {
      this.writable = false;
    }
  }

  save(changes: Partial<Value>): void {
    this.reload();
    this.value = { ...this.value, ...changes };
    if (!this.writable) return;
    try {
      localStorage.setItem(this.format.key, JSON.stringify({ version: this.format.version, ...this.value }));
    } catch {
      this.writable = false;
      this.report(`The browser would not store your ${this.format.label}.`);
    }
  }

  private adopt(text: string): void {
    const { key, label } = this.format;
    const { version, ...value } = parseRecord(text);
    if (version === this.format.version && this.format.isValid(value as Partial<Value>)) {
      this.value = value as Value;
    } else if (typeof version === 'number' && version > this.format.version) {
      this.writable = false;
      this.report(
        `Your ${label} were saved by a newer version. They are left alone, and changes are not kept.`,
      );
    } else {
      localStorage.setItem(`${key}.corrupt`, text);
      localStorage.removeItem(key);
      this.report(
        `Your ${label} could not be read, and start afresh. The old text is kept as ${key}.corrupt.`,
      );
    }
  }
}

function parseRecord(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
