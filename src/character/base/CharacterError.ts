import { messageOf } from '../../common/validation/messages.js';

/** A file that cannot be used. The message names the file and the cause; show it as text, not as HTML. */
export class CharacterError extends Error {
  override readonly name = 'CharacterError';
  /** The name of the file at fault. */
  readonly file: string;

  /** `problem` continues a sentence that starts with the file's name. */
  constructor(file: string, problem: string, options?: ErrorOptions) {
    super(`"${file}" ${problem}`, options);
    this.file = file;
  }

  /**
   * Passes a `CharacterError` through, and puts the file's name to any other failure.
   * @internal
   */
  static from(cause: unknown, file: string, problem: string): CharacterError {
    if (cause instanceof CharacterError) return cause;
    const detail = messageOf(cause);
    return new CharacterError(file, `${problem} (${detail.replace(/^THREE\.\w+: |\.$/g, '')}).`, { cause });
  }
}
