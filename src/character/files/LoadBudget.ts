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

/** Counts the bytes that one load reads, for its size limit and its progress. */
export class LoadBudget {
  #expected = 0;
  #received = 0;

  constructor(
    readonly signal?: AbortSignal,
    private readonly onProgress?: (fraction: number) => void,
  ) {}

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
    this.onProgress?.(this.#received / (this.#expected + 2 ** 20));
  }

  /** Takes a zip's own bytes off the count, since its files count when they are read. */
  refund(bytes: number): void {
    this.#expected -= bytes;
    this.#received -= bytes;
  }

  /** Reads a file of known size in one go. */
  async take(file: string, bytes: number, read: () => Promise<Uint8Array>): Promise<Uint8Array> {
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
