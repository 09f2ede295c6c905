import { CharacterError } from '../base/CharacterError.js';
import { droppedItems, filesUnder } from './droppedFiles.js';
import { COMPANION_EXTENSIONS, foreignFormatAdvice } from './foreignFormatAdvice.js';
import type { Intake } from './Intake.js';
import { linkEntries } from './linkEntries.js';
import { baseName, extensionOf } from './paths.js';
import type { Entry, SourceFile } from './SourceFile.js';
import { urlFile } from './urlFile.js';
import { zipEntries } from './zipEntries.js';

type HeldFile = File | { name: string; data: Uint8Array | ArrayBuffer };
type SingleSource = string | URL | FileSystemEntry | HeldFile;

/**
 * Where a character comes from: an address (in Node, also a path), a `File`, bytes with a file name,
 * a dropped file's or folder's `FileSystemEntry`, a list of those, or the `dataTransfer` of a drop. Any file may be a zip.
 */
export type CharacterSource = SingleSource | Iterable<SingleSource> | DataTransfer;

const MODEL_EXTENSIONS = ['glb', 'gltf', 'vrm'];

export interface FoundFiles {
  /** The glTF files, each able to find the files it refers to. Never empty. */
  models: SourceFile[];
  profiles: SourceFile[];
}

export async function findModelFiles(source: CharacterSource, intake: Intake): Promise<FoundFiles> {
  const entries: Entry[] = [];
  const addressed: SourceFile[] = [];
  for (const one of listOf(source)) {
    if (typeof one === 'string' || one instanceof URL) addressed.push(urlFile(one, intake));
    else if ('isDirectory' in one) {
      const dropped = await filesUnder(one).catch((cause: unknown) => {
        throw CharacterError.from(cause, one.name, 'could not be read');
      });
      for (const { path, file } of dropped) entries.push(entryOf(file, path, intake));
    } else
      entries.push(entryOf(one, ('webkitRelativePath' in one && one.webkitRelativePath) || one.name, intake));
  }
  const isZip = (name: string): boolean => extensionOf(name) === 'zip';
  const zips = [...linkEntries(entries), ...addressed].filter((file) => isZip(file.name));
  const unzipped = await Promise.all(zips.map(async (zip) => zipEntries(zip.name, await zip.read(), intake)));
  const handed = linkEntries([...entries, ...unzipped.flat()].filter((entry) => !isClutter(entry.path)));

  const models = [
    ...addressed.filter((file) => !isZip(file.name)),
    ...handed.filter((file) => MODEL_EXTENSIONS.includes(extensionOf(file.name))),
  ];
  // A folder may hold any JSON, so a profile is known by its name.
  const profiles = handed.filter(({ name }) => /\.profile\.json$/i.test(name));
  if (models.length > 0) return { models, profiles };
  // A lone file is judged by its content, whatever it is called.
  if (handed.length === 1 && zips.length === 0) return { models: handed, profiles: [] };
  throw noModelAmong([...zips, ...handed]);
}

function listOf(source: CharacterSource): SingleSource[] {
  if (typeof source === 'string') return [source];
  if ('items' in source) return droppedItems(source);
  return Symbol.iterator in source ? [...source] : [source];
}

function entryOf(file: HeldFile, path: string, intake: Intake): Entry {
  const size = 'data' in file ? file.data.byteLength : file.size;
  const bytes = async (): Promise<Uint8Array> => {
    const data = 'data' in file ? file.data : await file.arrayBuffer();
    return ArrayBuffer.isView(data) ? data : new Uint8Array(data);
  };
  return { path, read: () => intake.take(baseName(path), size, bytes) };
}

/** Folders' own entries, and the shadow files that macOS adds to zips and drives. */
function isClutter(path: string): boolean {
  return /\/$|(^|\/)(__MACOSX\/|\._)/.test(path);
}

function noModelAmong(files: SourceFile[]): CharacterError {
  // Pictures and buffers are only bystanders.
  for (const { name } of files.filter(({ name }) => !COMPANION_EXTENSIONS.includes(extensionOf(name)))) {
    const advice = foreignFormatAdvice(name);
    if (advice) return new CharacterError(name, advice);
  }
  if (files.length === 0) return new CharacterError('The selection', 'holds no files.');
  const verb = extensionOf(files[0].name) === 'zip' ? 'holds' : 'came with';
  return new CharacterError(files[0].name, `${verb} no .glb, .gltf or .vrm file.`);
}
