import { CharacterError } from '../base/CharacterError.js';
import { unescapePath } from '../files/paths.js';
import type { SourceFile } from '../files/SourceFile.js';
import type { PictureReport } from '../parsing/pictures.js';
import type { GltfDocument } from './GltfDocument.js';

/** A document's buffers by index. Those that only stand in for compressed data are absent. */
export function readBuffers({ file, json, binary }: GltfDocument): Promise<(Uint8Array | undefined)[]> {
  const buffers = (json.buffers ?? []).map(async ({ uri, byteLength, extensions }, index) => {
    const isFallback = Object.values(extensions ?? {}).some((meshopt) => meshopt?.fallback === true);
    if (isFallback || (uri === undefined && index > 0)) return undefined;
    const bytes = uri === undefined ? binary : await readUri(file, uri);
    const label = uri === undefined || isInline(uri) ? 'its data' : `"${unescapePath(uri)}"`;
    if (!bytes) {
      throw new CharacterError(
        file.name,
        `needs ${label}, which is missing. Add them together, or their folder.`,
      );
    }
    if (bytes.length < byteLength) {
      throw new CharacterError(
        file.name,
        `needs ${label}, which is cut off: ${bytes.length} of ${byteLength} bytes.`,
      );
    }
    return bytes;
  });
  return Promise.all(buffers);
}

/** The pictures that a document keeps outside its buffers, by index. A missing one is only a warning. */
export function readPictures(
  { file, json }: GltfDocument,
  report: PictureReport,
): Promise<(Uint8Array | undefined)[]> {
  const pictures = (json.images ?? []).map(async ({ uri }, index) => {
    if (uri === undefined) return undefined;
    return report.find(isInline(uri) ? `number ${index + 1}` : unescapePath(uri), () => readUri(file, uri));
  });
  return Promise.all(pictures);
}

function isInline(uri: string): boolean {
  return /^data:/i.test(uri);
}

async function readUri(file: SourceFile, uri: string): Promise<Uint8Array | undefined> {
  if (!isInline(uri)) return file.neighbour(uri)?.read();
  const text = atob(unescapePath(uri.slice(uri.indexOf(',') + 1)));
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
