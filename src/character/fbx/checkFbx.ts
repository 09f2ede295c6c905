import { CharacterError } from '../base/CharacterError.js';
import { checkSize } from '../files/LoadBudget.js';
import { checkDepth, checkNodeCount } from '../parsing/checks.js';

const VERSION_OFFSET = 23;
const MIN_VERSION = 7000;
/** From this version, a record's offsets take eight bytes. */
const WIDE_VERSION = 7500;
const SCALAR_BYTES: Record<string, number> = { C: 1, Y: 2, F: 4, I: 4, D: 8, L: 8 };
const ARRAY_BYTES: Record<string, number> = { b: 1, c: 1, f: 4, i: 4, d: 8, l: 8 };

function checkVersion(name: string, version: number): void {
  if (version >= MIN_VERSION) return;
  throw new CharacterError(
    name,
    `is FBX ${version / 1000}, which is too old. Export it again as FBX 2011 or later.`,
  );
}

function cutOffError(name: string): CharacterError {
  return new CharacterError(name, 'is cut off or damaged. Download or export it again.');
}

export function checkTextFbx(name: string, text: string): void {
  checkVersion(name, Number(/FBXVersion: (\d+)/.exec(text)?.[1] ?? MIN_VERSION));
  if (!/^Connections:[^]*^\}/m.test(text.slice(text.lastIndexOf('\nConnections:')))) throw cutOffError(name);
  checkNodeCount(name, text.split('\n\tModel: ').length - 1);
}

/** Walks the records without unpacking them, to refuse what would exhaust memory or be read only in part. */
export function checkBinaryFbx(name: string, bytes: Uint8Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const uintAt = (at: number): number => {
    if (at + 4 > bytes.length) throw cutOffError(name);
    return view.getUint32(at, true);
  };
  const version = uintAt(VERSION_OFFSET);
  checkVersion(name, version);
  const width = version >= WIDE_VERSION ? 8 : 4;
  let decodedBytes = 0;
  let models = 0;

  function skipProperty(at: number): number {
    const type = String.fromCharCode(bytes[at]);
    if (type in SCALAR_BYTES) return at + 1 + SCALAR_BYTES[type];
    if (!(type in ARRAY_BYTES)) return at + 5 + uintAt(at + 1);
    decodedBytes += uintAt(at + 1) * ARRAY_BYTES[type];
    return at + 13 + uintAt(at + 9);
  }

  /** A list of records ends with an empty one. */
  function walk(start: number, limit: number, depth: number): void {
    checkDepth(name, depth);
    for (let at = start; depth === 0 || at < limit;) {
      const end = uintAt(at);
      if (end === 0) return;
      if (end <= at || end > limit) throw cutOffError(name);
      const label = at + width * 3 + 1;
      let next = label + bytes[label - 1];
      if (String.fromCharCode(...bytes.subarray(label, next)) === 'Model' && depth === 1) models++;
      for (let left = uintAt(at + width); left > 0; left--) next = skipProperty(next);
      walk(next, end, depth + 1);
      at = end;
    }
  }
  walk(VERSION_OFFSET + 4, bytes.length, 0);
  checkNodeCount(name, models);
  checkSize(name, decodedBytes, ' once decoded');
}
