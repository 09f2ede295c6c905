import { CharacterError } from '../base/CharacterError.js';

const MAX_MEGABYTES = 256;

/** Refuses a size past the limit. `when` says how the file comes to that size. */
export function checkSize(file: string, bytes: number, when = ''): void {
  if (bytes <= MAX_MEGABYTES * 2 ** 20) return;
  const megabytes = Math.ceil(bytes / 2 ** 20);
  throw new CharacterError(
    file,
    `is too large: ${megabytes} MB${when}, and the limit is ${MAX_MEGABYTES} MB.`,
  );
}

/** Counts the bytes that one load takes in, for its size limit and its progress. */
export class Intake {
  readonly signal: AbortSignal | undefined;
  readonly #onProgress: (fraction: number) => void;
  #expected = 0;
  #received = 0;

  constructor(signal: AbortSignal | undefined, onProgress: (fraction: number) => void) {
    this.signal = signal;
    this.#onProgress = onProgress;
  }

  /** Call before reading, so that too large a file is refused unread. */
  expect(file: string, bytes: number): void {
    this.signal?.throwIfAborted();
    checkSize(file, bytes);
    checkSize(file, this.#expected + bytes, ' in all');
    this.#expected += bytes;
  }

  receive(bytes: number): void {
    this.#received += bytes;
    // A megabyte of slack leaves room for the larger files that a small .gltf goes on to name.
    this.#onProgress(this.#received / (this.#expected + 2 ** 20));
  }

  /** Reads a file of known size in one go. */
  async take(file: string, bytes: number, read: () => Promise<Uint8Array> | Uint8Array): Promise<Uint8Array> {
    this.expect(file, bytes);
    try {
      const data = await read();
      this.receive(bytes);
      return data;
    } catch (cause) {
      throw CharacterError.from(cause, file, 'could not be read');
    }
  }
}
