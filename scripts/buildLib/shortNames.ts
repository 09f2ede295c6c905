import { transformSync } from 'esbuild';

interface File {
  source: string;
  properties: string[];
}

/** Most common first in minified code, where they compress best. `x`, `y`, `z` and `w` are three's. */
const COMMON = 'etnriaoscludfpmhgv'.split('');
const RARE = '_bSCTEDOkAjMNPFILRBVHUWGKqJYXZQ$'.split('');

/**
 * Gives each name the shortest one that is free, in the order given. Only its own file can see a private member,
 * so that may share a short name with anything that the file does not mention.
 */
export function shortNames(
  names: string[],
  sources: string[],
  reserved: Set<string>,
): Record<string, string> {
  const candidates = [...COMMON, ...RARE, ...COMMON.flatMap((a) => COMMON.map((b) => a + b))];
  const files = sources.map(read);
  const neighbours = new Map(names.map((name) => [name, neighboursOf(name, files)]));
  const clash = (a: string, b: string): boolean =>
    (neighbours.get(a)?.has(b) ?? true) && (neighbours.get(b)?.has(a) ?? true);
  const chosen: Record<string, string> = {};
  for (const name of names) {
    const taken = Object.keys(chosen).flatMap((other) => (clash(name, other) ? chosen[other] : []));
    const short = candidates.find(
      (each) => !taken.includes(each) && (each.length === 1 || !reserved.has(each)),
    );
    if (!short) throw new Error(`No short name is left for "${name}". Add a letter to COMMON.`);
    chosen[name] = short;
  }
  return chosen;
}

/** For a name that is private wherever it stands, the other properties of those files; otherwise null. */
function neighboursOf(name: string, files: File[]): Set<string> | null {
  const users = files.filter(({ properties }) => properties.includes(name));
  const declaration = new RegExp(`private (readonly |get )?${name}\\b`);
  const isSealed = users.every(({ source }) => declaration.test(source) && !inherits(source, files));
  return isSealed ? new Set(users.flatMap(({ properties }) => properties)) : null;
}

/** Whether a class here has a base or an heir, whose members share its objects. */
function inherits(source: string, files: File[]): boolean {
  return [...source.matchAll(/\bclass (\w+)(<.*>)?( extends)?/g)].some(
    ([, own, , base]) => base || files.some((file) => file.source.includes(`extends ${own}`)),
  );
}

function read(source: string): File {
  const { mangleCache } = transformSync(source, { loader: 'ts', mangleProps: /./, mangleCache: {} });
  return { source, properties: Object.keys(mangleCache) };
}
