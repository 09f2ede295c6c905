import type { FileEntry as ZipMember } from '@zip.js/zip.js/lib/zip-core-native.js';
import { CharacterError } from '../base/CharacterError.js';
import { checkSize, type LoadBudget } from './LoadBudget.js';
import { baseName } from './paths.js';
import type { FileEntry } from './SourceFile.js';

export function isZip(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04';
}

/** Lists a zip's files. Each is unpacked when it is read, and checked against its size and its CRC. */
export async function openZip(path: string, bytes: Uint8Array, budget: LoadBudget): Promise<FileEntry[]> {
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  const name = baseName(path);
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { checkCrc32: true, useWebWorkers: false });
  // Nothing is written to a disk, so a name such as "../a" is harmless.
  const members = await reader.getEntries({ filenameValidation: 'tolerant' }).catch((cause: unknown) => {
    throw CharacterError.from(cause, name, 'is a damaged or cut-off zip');
  });
  if (members.some((member) => member.encrypted)) {
    throw new CharacterError(name, 'is protected by a password. Unpack it first.');
  }
  budget.refund(bytes.length);

  async function unpack(member: ZipMember): Promise<Uint8Array> {
    checkSize(name, member.uncompressedSize, ' once unzipped');
    return budget.take(baseName(member.filename), member.uncompressedSize, async () => {
      const data = await member.arrayBuffer().catch((cause: unknown) => {
        throw CharacterError.from(cause, name, `is damaged: "${member.filename}" cannot be unpacked`);
      });
      return new Uint8Array(data);
    });
  }
  return members.flatMap((member) =>
    member.directory ? [] : { path: `${path}/${member.filename}`, read: () => unpack(member) },
  );
}
