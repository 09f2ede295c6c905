import type { SourceFile } from '../files/SourceFile.js';
import type { GltfJson } from './GltfJson.js';

/** A glTF file, opened and checked but not yet turned into three's objects. */
export interface GltfDocument {
  file: SourceFile;
  bytes: Uint8Array;
  json: GltfJson;
  /** The buffer that a .glb carries inside it. */
  binary?: Uint8Array;
}
