import { CharacterError } from '../base/CharacterError.js';
import { foreignFormatAdvice } from '../files/foreignFormatAdvice.js';
import type { SourceFile } from '../files/SourceFile.js';
import { checkDocument, oldVersionError } from './checkDocument.js';
import type { GltfJson } from './GltfJson.js';

/** A glTF file, opened and checked but not yet turned into three's objects. */
export interface GltfDocument {
  file: SourceFile;
  bytes: Uint8Array;
  json: GltfJson;
  /** The buffer that a .glb carries inside it. */
  binary?: Uint8Array;
}

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

export async function readDocument(file: SourceFile): Promise<GltfDocument> {
  const bytes = await file.read();
  if (bytes.length === 0) throw new CharacterError(file.name, 'is empty.');
  try {
    const start = decode(bytes.subarray(0, 1024));
    const isBinary = start.startsWith('glTF');
    if (!isBinary && !start.trimStart().startsWith('{')) {
      throw new CharacterError(file.name, foreignFormatAdvice(file.name, start) ?? 'is not a glTF file.');
    }
    const { text, binary } = isBinary ? splitGlb(file.name, bytes) : { text: bytes, binary: undefined };
    const json = parseJson(file.name, decode(text));
    checkDocument(file.name, json);
    return { file, bytes, json, binary };
  } catch (cause) {
    throw CharacterError.from(cause, file.name, 'is not valid glTF');
  }
}

/** Drops a byte-order mark, and follows one that says UTF-16, as Windows tools write. */
function decode(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}

function parseJson(name: string, text: string): GltfJson {
  try {
    // Some exporters pad the JSON chunk with zeros instead of spaces.
    return JSON.parse(text.replaceAll('\0', ' ')) as GltfJson;
  } catch (cause) {
    throw CharacterError.from(cause, name, 'is cut off or damaged: its JSON cannot be read');
  }
}

function splitGlb(name: string, bytes: Uint8Array): { text: Uint8Array; binary?: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const need = (length: number): void => {
    if (length <= bytes.length) return;
    throw new CharacterError(
      name,
      `is cut off: it has ${bytes.length} bytes and needs ${length}. Download or export it again.`,
    );
  };
  need(GLB_HEADER_BYTES);
  if (view.getUint32(4, true) === 1) throw oldVersionError(name);
  const length = view.getUint32(8, true);
  need(length);
  const chunks = new Map<number, Uint8Array>();
  for (let at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && chunks.size < 2;) {
    const end = at + CHUNK_HEADER_BYTES + view.getUint32(at, true);
    need(end);
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(at + CHUNK_HEADER_BYTES, end));
    at = end;
  }
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw new CharacterError(name, 'is damaged: it has no JSON chunk.');
  return { text, binary: chunks.get(BINARY_CHUNK) };
}
