import { baseName, comparableParts, unescapePath } from './paths.js';
import type { FileEntry, SourceFile } from './SourceFile.js';

/** Lets files that came together find each other. Only a file at an address can reach beyond them. */
export class FileIndex {
  /** The files that were added, without those that were only reached from an address. */
  readonly files: SourceFile[] = [];
  /** What has been read so far, in the order in which it arrived. */
  readonly contents: Map<SourceFile, Uint8Array> = new Map();
  readonly #requested = new Set<SourceFile>();
  readonly #byName = new Map<string, SourceFile[]>();
  readonly #fetched = new Map<string, SourceFile>();

  add(entry: FileEntry): void {
    const file = this.#link(entry);
    const name = comparableParts(entry.path).at(-1) ?? '';
    this.files.push(file);
    if (!this.#byName.has(name)) this.#byName.set(name, []);
    this.#byName.get(name)!.push(file);
  }

  /** The files that nothing has tried to read. */
  get unread(): SourceFile[] {
    return this.files.filter((file) => !this.#requested.has(file));
  }

  /** A picker loses folders and exporters write absolute paths, so the longest common ending wins. */
  closestTo(path: string): SourceFile | undefined {
    const wanted = comparableParts(path);
    const scoreOf = (file: SourceFile): number => {
      const parts = comparableParts(file.path);
      return commonEnding(parts, wanted) - parts.length / 1000;
    };
    return this.#byName.get(wanted.at(-1) ?? '')?.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
  }

  #link(entry: FileEntry): SourceFile {
    let reading: Promise<Uint8Array> | undefined;
    const file: SourceFile = {
      path: entry.path,
      name: baseName(entry.path),
      read: async () => {
        this.#requested.add(file);
        const bytes = await (reading ??= entry.read());
        this.contents.set(file, bytes);
        return bytes;
      },
      neighbour: (uri) =>
        this.closestTo(`${entry.path}/../${unescapePath(uri)}`) ??
        this.closestTo(`${entry.path}/../${uri}`) ??
        this.#fetch(entry.resolve?.(uri)),
    };
    return file;
  }

  #fetch(entry: FileEntry | undefined): SourceFile | undefined {
    if (entry && !this.#fetched.has(entry.path)) this.#fetched.set(entry.path, this.#link(entry));
    return entry && this.#fetched.get(entry.path);
  }
}

function commonEnding(a: string[], b: string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}
