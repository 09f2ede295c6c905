import { printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '../validation/messages.js';

/** Deeper than any of our formats goes, and well short of what would overflow the stack. */
const MAX_DEPTH = 256;

/** What each of the parser's error codes means. */
const PROBLEMS: Record<string, string> = {
  InvalidSymbol: 'This is not a JSON value. Names and text go in double quotes.',
  InvalidNumberFormat: 'This is not a number.',
  PropertyNameExpected: 'Expected a key in double quotes. Is there a comma after the last one?',
  ValueExpected: 'Expected a value. Is there a comma after the last one?',
  ColonExpected: 'Expected a colon.',
  CommaExpected: 'Expected a comma.',
  CloseBraceExpected: 'Expected a "}". Is the file cut off?',
  CloseBracketExpected: 'Expected a "]". Is the file cut off?',
  EndOfFileExpected: 'Expected the end of the file.',
  InvalidCommentToken: 'JSON has no comments.',
  UnexpectedEndOfComment: 'JSON has no comments.',
  UnexpectedEndOfString: 'This text has no closing quote.',
  UnexpectedEndOfNumber: 'This number is cut off.',
  InvalidUnicode: 'This \\u escape needs four hex digits.',
  InvalidEscapeCharacter: 'This text has a backslash that escapes nothing.',
  InvalidCharacter: 'This text holds a control character.',
};

interface JsonOptions {
  /** The class of the errors that it throws. */
  readonly ErrorType?: new (message: string) => Error;
  /** The words for runaway nesting, in a format that has a lower limit of its own. */
  readonly tooDeep?: string;
}

/**
 * Reads strict JSON. Unlike `JSON.parse`, it gives every error a line and a column, and refuses a key that
 * stands twice instead of dropping its first value. `document` opens the message: "Controller at line 3, …".
 */
export function parseJson(
  text: string,
  document: string,
  { ErrorType = Error, tooDeep = `The file nests past ${MAX_DEPTH} levels.` }: JsonOptions = {},
): unknown {
  const json = text.replace(/^\uFEFF/, '');
  if (!json.trim()) throw new ErrorType(`${document}: The file is empty.`);
  const fail = (line: number, column: number, problem: string): never => {
    throw new ErrorType(`${document} at line ${line + 1}, column ${column + 1}: ${problem}`);
  };
  /** The keys so far of each object or list that is open. */
  const open: Set<string>[] = [];
  const begin = (_offset: number, _length: number, line: number, column: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) fail(line, column, tooDeep);
  };
  const end = (): void => void open.pop();
  visit(
    json,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, _offset, _length, line, column) {
        const keys = open.at(-1)!;
        if (keys.has(key)) fail(line, column, `The key ${quote(key)} stands twice.`);
        keys.add(key);
      },
      onError(code, _offset, _length, line, column) {
        fail(line, column, `The file is not valid JSON. ${PROBLEMS[printParseErrorCode(code)]}`);
      },
    },
    { disallowComments: true },
  );
  // The library's own values would turn a key named `__proto__` into a prototype.
  return JSON.parse(json);
}
