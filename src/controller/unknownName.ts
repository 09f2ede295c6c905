const LONGEST_QUOTED = 80;

/** Shows a value from outside in a message, cut short if it is long. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > LONGEST_QUOTED ? `${value.slice(0, LONGEST_QUOTED)}…` : value);
}

/** Words a refusal: "delta must be a finite number of 0 or more, not -1." */
export function mustBe(what: string, wanted: string, value: unknown): string {
  return `${what} must be ${wanted}, not ${quote(value)}.`;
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

/** Counts insertions, deletions and substitutions. */
function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(row[j] + 1, previous[j + 1] + 1, previous[j] + (a[i] === b[j] ? 0 : 1)));
    }
    previous = row;
  }
  return previous[b.length];
}
