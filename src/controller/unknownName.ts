const LONGEST_QUOTED = 80;

/** Shows a value from outside in a message, cut short if it is long. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > LONGEST_QUOTED ? `${value.slice(0, LONGEST_QUOTED)}…` : value);
}

/** Words the error for a wrong name, and offers the nearest valid one. */
export function unknownName(kind: string, name: unknown, validNames: Iterable<string>): string {
  const nearest = nearestName(typeof name === 'string' ? name : '', validNames);
  const advice = nearest === undefined ? 'There are none.' : `Did you mean ${quote(nearest)}?`;
  return `Unknown ${kind} ${quote(name)}. ${advice}`;
}

function nearestName(name: string, validNames: Iterable<string>): string | undefined {
  const wanted = name.slice(0, LONGEST_QUOTED).toLowerCase();
  let nearest: string | undefined;
  let least = Infinity;
  for (const valid of validNames) {
    const whole = valid.slice(0, LONGEST_QUOTED).toLowerCase();
    // A path with its layer or group left out is a near miss, however long that part is.
    const last = whole.slice(whole.lastIndexOf('.') + 1);
    const distance = Math.min(editDistance(wanted, whole), editDistance(wanted, last) + 0.5);
    if (distance < least) [nearest, least] = [valid, distance];
  }
  return nearest;
}

/** Counts insertions, deletions, substitutions and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, previous[j] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length];
}
