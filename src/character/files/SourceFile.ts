/** One file, wherever it came from. Nothing is read until it is asked for. */
export interface SourceFile {
  /** The last part of its path, for messages. */
  readonly name: string;
  read(): Promise<Uint8Array>;
  /** The file that a URI inside this one points to, if it is within reach. */
  neighbour(uri: string): SourceFile | undefined;
}

/** A file that was handed over, by its path among the others. */
export interface Entry {
  readonly path: string;
  read(): Promise<Uint8Array>;
}
