export interface Flags {
  /** From `seed=N`, or else chosen at random. */
  readonly seed: number;
  /** Null leaves it to the frame rate. */
  readonly quality: 'low' | 'high' | null;
  readonly model: string | null;
  /** Time moves only through `demo.step`. */
  readonly manual: boolean;
}

/** Reads the flags from an address's query, before or after its `#`. A bad value is reported and ignored. */
export function readFlags(address: URL, report: (problem: string) => void): Flags {
  const afterHash = new URLSearchParams(address.hash.replace(/^[^?]*/, ''));
  function read(name: string, pattern = /./, expected = 'an address'): string | null {
    const value = address.searchParams.get(name) ?? afterHash.get(name);
    if (value === null || pattern.test(value)) return value;
    report(`Ignored ${name}=${value} in the address: it must be ${expected}.`);
    return null;
  }
  return {
    seed: Number(read('seed', /^-?\d{1,15}$/, 'a whole number') ?? Math.floor(Math.random() * 2 ** 32)),
    quality: read('quality', /^(low|high)$/, 'low or high') as Flags['quality'],
    model: read('model'),
    manual: read('manual', /^[01]$/, '1 or 0') === '1',
  };
}
