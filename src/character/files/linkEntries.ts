import { baseName, comparableParts, unescapePath } from './paths.js';
import type { Entry, SourceFile } from './SourceFile.js';

/** Lets files that came together find each other, and nothing else: they never reach the network. */
export function linkEntries(entries: readonly Entry[]): SourceFile[] {
  const paths = entries.map((entry) => comparableParts(entry.path));

  // A picker loses folders and exporters write absolute paths, so the longest common ending wins.
  function closestTo(wanted: string[]): SourceFile | undefined {
    const scores = paths.map((path) => commonEnding(path, wanted) - path.length / 1000);
    const best = scores.reduce((a, b) => Math.max(a, b), 0);
    return best > 0 ? files[scores.indexOf(best)] : undefined;
  }

  const files: SourceFile[] = entries.map((entry) => ({
    name: baseName(entry.path),
    read: () => entry.read(),
    neighbour: (uri) =>
      closestTo(comparableParts(`${entry.path}/../${unescapePath(uri)}`)) ??
      closestTo(comparableParts(`${entry.path}/../${uri}`)),
  }));
  return files;
}

function commonEnding(a: string[], b: string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}
