import { mustBe } from '../../common/validation/messages.js';
import { CharacterError } from '../base/CharacterError.js';
import { fileAt, filesInFolder, resolveAddress } from './addressedFiles.js';
import { droppedItems, filesUnder } from './droppedFiles.js';
import { FileIndex } from './FileIndex.js';
import type { LoadBudget } from './LoadBudget.js';
import { isZip, openZip } from './openZip.js';
import { baseName, extensionOf } from './paths.js';
import type { FileEntry, SourceFile } from './SourceFile.js';

type HeldFile = File | { name: string; data: Uint8Array | ArrayBuffer };
type SingleSource = string | URL | FileSystemEntry | HeldFile;

/**
 * Where a character comes from: an address (in Node, also a file's or folder's path), a `File`, bytes with a file
 * name, a dropped file's or folder's `FileSystemEntry`, a list of those, or the `dataTransfer` of a drop. Any file
 * may be a zip.
 */
export type CharacterSource = SingleSource | Iterable<SingleSource> | DataTransfer;

export interface GatheredFiles {
  /** Every file, with folders and zips opened. */
  files: SourceFile[];
  /** Those among them that were given one by one as addresses, whose names may say nothing of their format. */
  addressed: SourceFile[];
  /** The addresses, folders and zips that could not be opened. */
  failures: CharacterError[];
  index: FileIndex;
}

/** Asset stores put one zip inside another. The limit stops a zip that holds itself. */
const MAX_ZIP_DEPTH = 2;

/** Lists the files of a source. Call it before a drop's handler first awaits. It imports no model loader. */
export async function gatherFiles(source: CharacterSource, budget: LoadBudget): Promise<GatheredFiles> {
  const sources = listOf(source);
  const failures: CharacterError[] = [];
  const addressed = new Set<string>();

  function noteFailure(error: unknown): FileEntry[] {
    if (!(error instanceof CharacterError)) throw error;
    failures.push(error);
    return [];
  }

  async function unzipAll(entries: FileEntry[], depth = 0): Promise<FileEntry[]> {
    const opened: FileEntry[][] = [];
    for (const entry of entries.filter(({ path }) => !isClutter(path))) {
      const isClosed = extensionOf(entry.path) === 'zip' && depth < MAX_ZIP_DEPTH;
      opened.push(isClosed ? await unzip(entry, depth).catch(noteFailure) : [entry]);
    }
    return opened.flat();
  }

  async function unzip(zip: FileEntry, depth = 0): Promise<FileEntry[]> {
    const members = await openZip(zip.path, await zip.read(), budget);
    if (members.length === 0) throw new CharacterError(baseName(zip.path), 'is an empty zip.');
    return unzipAll(members, depth + 1);
  }

  /** A download may be a zip under any name, so its content decides. */
  async function openByContent(entry: FileEntry): Promise<FileEntry[]> {
    const bytes = await entry.read();
    const read = { ...entry, read: async () => bytes };
    return isZip(bytes) || extensionOf(entry.path) === 'zip' ? unzip(read) : [read];
  }

  async function open(one: SingleSource): Promise<FileEntry[]> {
    if (typeof one === 'string' || one instanceof URL) {
      const url = resolveAddress(one);
      const folder = await filesInFolder(url, budget);
      if (folder) return unzipAll(folder);
      const entry = fileAt(url, budget);
      addressed.add(entry.path);
      return openByContent(entry);
    }
    if ('isDirectory' in one) return unzipAll(await droppedEntries(one, budget));
    const entry = heldEntry(one, ('webkitRelativePath' in one && one.webkitRelativePath) || one.name, budget);
    return sources.length === 1 ? openByContent(entry) : unzipAll([entry]);
  }

  const index = new FileIndex();
  const entries = await Promise.all(sources.map((one) => open(one).catch(noteFailure)));
  for (const entry of entries.flat()) index.add(entry);
  const { files } = index;
  return { files, addressed: files.filter(({ path }) => addressed.has(path)), failures, index };
}

function listOf(source: CharacterSource): SingleSource[] {
  if (typeof source !== 'object' || source === null || ArrayBuffer.isView(source)) return [checked(source)];
  if ('items' in source) return droppedItems(source);
  return (Symbol.iterator in source ? [...source] : [source]).map(checked);
}

function checked(source: unknown): SingleSource {
  if (typeof source === 'string' || source instanceof URL) return source;
  const file = Object(source) as Record<string, unknown>;
  const holdsBytes = 'byteLength' in Object(file.data);
  if (typeof file.name === 'string' && (holdsBytes || 'arrayBuffer' in file || 'isDirectory' in file))
    return source as SingleSource;
  const wanted = 'an address, a File, or { name, data } with a Uint8Array or an ArrayBuffer as its data';
  throw new TypeError(mustBe('A file', wanted, source));
}

async function droppedEntries(entry: FileSystemEntry, budget: LoadBudget): Promise<FileEntry[]> {
  const dropped = await filesUnder(entry).catch((cause: unknown) => {
    throw CharacterError.from(cause, entry.name, 'could not be read');
  });
  return dropped.map(({ path, file }) => heldEntry(file, path, budget));
}

function heldEntry(file: HeldFile, path: string, budget: LoadBudget): FileEntry {
  const size = 'data' in file ? file.data.byteLength : file.size;
  const bytes = async (): Promise<Uint8Array> => {
    const data = 'data' in file ? file.data : await file.arrayBuffer();
    return ArrayBuffer.isView(data) ? data : new Uint8Array(data);
  };
  return { path, read: () => budget.take(baseName(path), size, bytes) };
}

/** What macOS, Windows and Git add to folders and zips. */
function isClutter(path: string): boolean {
  return /(^|\/)(__MACOSX\/|\.git\/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/.test(path);
}
