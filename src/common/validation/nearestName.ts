/** Longer names are compared by their start, so that a huge one costs little. */
const MAX_COMPARED_LENGTH = 80;
/** A name is near if it has at most one slip for every three letters. */
const LETTERS_PER_SLIP = 3;

/** The valid name that `name` is most likely a slip for, if any is near. */
export function nearestName(name: string, validNames: Iterable<string>): string | undefined {
  const given = simplify(name);
  let nearest: string | undefined;
  let minDistance = Infinity;
  for (const valid of validNames) {
    const distance = distanceIfNear(given, simplify(valid));
    if (distance < minDistance) [nearest, minDistance] = [valid, distance];
  }
  return nearest;
}

function simplify(name: string): string {
  return name.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
}

/** Counts slips, or gives Infinity for a name that is not near. */
function distanceIfNear(given: string, valid: string): number {
  // A path with its layer left out, or a bone without its exporter's prefix, is near however long that part is.
  const isPart =
    Math.min(given.length, valid.length) >= 3 && (valid.includes(given) || given.includes(valid));
  const lastPart = valid.slice(valid.lastIndexOf('.') + 1);
  const allowed = Math.max(Math.floor(given.length / LETTERS_PER_SLIP), given.length > 1 ? 1 : 0);
  const [whole, last] = [editDistance(given, valid), editDistance(given, lastPart)];
  if (Math.min(whole, last) <= allowed) return Math.min(whole, last + 0.5);
  return isPart ? allowed + 1 + whole / MAX_COMPARED_LENGTH : Infinity;
}

/** Counts insertions, deletions, substitutions and swaps of two neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const substituted = rows[i][j] + (a[i] === b[j] ? 0 : 1);
      const swapped = a[i] === b[j - 1] && a[i - 1] === b[j] ? rows[i - 1][j - 1] + 1 : Infinity;
      row.push(Math.min(row[j] + 1, rows[i][j + 1] + 1, substituted, swapped));
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
