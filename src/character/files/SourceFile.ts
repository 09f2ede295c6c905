/** One file, wherever it came from. Nothing is read until it is asked for, and nothing is read twice. */
export interface SourceFile {
  /** With its folders, if it came with any. A zip counts as a folder. */
  readonly path: string;
  /** The last part of its path, for messages. */
  readonly name: string;
  /** Rejects with a `CharacterError`. */
  read(): Promise<Uint8Array>;
  /** The file that a URI inside this one points to, if it is within reach. */
  neighbour(uri: string): SourceFile | undefined;
}

/** A file before it is linked to the others that came with it. */
export interface FileEntry {
  readonly path: string;
  read(): Promise<Uint8Array>;
  /** Only for a file at an address: the file at a URI relative to that address. */
  resolve?(uri: string): FileEntry | undefined;
}
