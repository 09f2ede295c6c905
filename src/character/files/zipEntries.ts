import { CharacterError } from '../base/CharacterError.js';
import { checkSize, type Intake } from './Intake.js';
import { baseName } from './paths.js';
import type { Entry } from './SourceFile.js';

/** Lists a zip's files. Each is unpacked when read, and only to the size it declares. */
export async function zipEntries(name: string, zip: Uint8Array, intake: Intake): Promise<Entry[]> {
  const { unzipSync } = await import('fflate');
  const sizes = new Map<string, number>();
  let total = 0;
  try {
    unzipSync(zip, {
      filter(file) {
        sizes.set(file.name, file.originalSize);
        total += file.originalSize;
        return false;
      },
    });
  } catch (cause) {
    throw CharacterError.from(cause, name, 'is a damaged or cut-off zip');
  }
  checkSize(name, total, ' once unzipped');
  return [...sizes].map(([path, size]) => ({
    path: `${name}/${path}`,
    read: () =>
      intake.take(baseName(path), size, () => unzipSync(zip, { filter: (file) => file.name === path })[path]),
  }));
}
