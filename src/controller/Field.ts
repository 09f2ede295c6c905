import { quote, unknownName } from './unknownName.js';

/** An unchecked value and its place in a document, so that every error can say where it is. */
export class Field {
  constructor(
    readonly value: unknown,
    private readonly document: string,
    private readonly path = '',
  ) {}

  get given(): boolean {
    return this.value !== undefined;
  }

  fail(problem: string): never {
    throw new Error(`${this.document}${this.path && ` at ${this.path}`}: ${problem}`);
  }

  expected(what: string): never {
    return this.fail(this.given ? `Expected ${what}, not ${quote(this.value)}.` : `Missing: give ${what}.`);
  }

  /** Reads own keys only, so that a name such as `constructor` means nothing special. */
  get(key: string): Field {
    const object = this.record();
    const step = /^[a-z_$][\w$]{0,79}$/i.test(key) ? `${this.path && '.'}${key}` : `[${quote(key)}]`;
    return new Field(Object.hasOwn(object, key) ? object[key] : undefined, this.document, this.path + step);
  }

  /** Checks that this is an object with no other keys than these. */
  only(keys: readonly string[]): this {
    for (const [key, field] of this.entries()) {
      if (field.given && !keys.includes(key)) field.fail(unknownName('key', key, keys));
    }
    return this;
  }

  entries(): [string, Field][] {
    return Object.keys(this.record()).map((key) => [key, this.get(key)]);
  }

  items(): Field[] {
    if (!Array.isArray(this.value)) this.expected('a list');
    return Array.from(this.value, (item, i) => new Field(item, this.document, `${this.path}[${i}]`));
  }

  /** The items of a list of just this length. */
  row(length: number, what = `a list of ${length}`): Field[] {
    return Array.isArray(this.value) && this.value.length === length ? this.items() : this.expected(what);
  }

  /** The items of a list that may be left out. */
  optionalItems(): Field[] {
    return this.given ? this.items() : [];
  }

  optionalEntries(): [string, Field][] {
    return this.given ? this.entries() : [];
  }

  string(fallback?: string): string {
    const value = this.given ? this.value : fallback;
    return typeof value === 'string' ? value : this.expected('a string');
  }

  boolean(fallback?: boolean): boolean {
    const value = this.given ? this.value : fallback;
    return typeof value === 'boolean' ? value : this.expected('true or false');
  }

  number(least = -Infinity, most = Infinity, fallback?: number): number {
    const value = this.given ? this.value : fallback;
    if (typeof value === 'number' && Number.isFinite(value) && value >= least && value <= most) return value;
    if (most < Infinity) this.expected(`a number from ${least} to ${most}`);
    return this.expected(least > -Infinity ? `a number of ${least} or more` : 'a finite number');
  }

  oneOf<Choice extends string>(kind: string, choices: readonly Choice[], fallback?: Choice): Choice {
    const value = this.string(fallback);
    return choices.find((choice) => choice === value) ?? this.fail(unknownName(kind, value, choices));
  }

  /** Looks this name up. */
  among<Found>(kind: string, known: ReadonlyMap<string, Found>): Found {
    return known.get(this.string()) ?? this.fail(unknownName(kind, this.value, known.keys()));
  }

  /** Refuses a document from a later release before its unknown keys can confuse the message. */
  version(latest: number): void {
    if (typeof this.value === 'number' && this.value > latest) {
      this.fail(`Version ${this.value} is newer than this release reads. Upgrade three-animator.`);
    }
    if (this.value !== latest) this.expected(`the version ${latest}`);
  }

  private record(): Record<string, unknown> {
    const { value } = this;
    if (typeof value !== 'object' || value === null || Array.isArray(value)) this.expected('an object');
    return value as Record<string, unknown>;
  }
}
