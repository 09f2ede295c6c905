import { DEEPEST_NESTING } from './compileStates.js';
import { toController } from './defineController.js';
import type { Controller } from './Names.js';
import { mustBe, quote } from './unknownName.js';

const MOST_BYTES = 5 * 1024 * 1024;
/** A group takes two brackets, so this is room for the deepest groups with the deepest data inside. */
const MOST_BRACKETS = DEEPEST_NESTING * 4;

type Fail = (problem: string, position?: number) => never;

/** Reads what `JSON.stringify(controller)` wrote, or the same written by hand. */
export function parseController(text: string): Controller {
  if (typeof text !== 'string') throw new TypeError(mustBe('The JSON', 'a string', text));
  const json = text.replace(/^\uFEFF/, '');
  const fail: Fail = (problem, position) => {
    const where = position ? ` at line ${json.slice(0, position).split(/\r\n|\r|\n/).length}` : '';
    throw new Error(`Controller${where}: ${problem}`);
  };
  if (text.length > MOST_BYTES || new Blob([text]).size > MOST_BYTES) fail('The file is over 5 MB.');
  if (!json.trim()) fail('The file is empty.');
  if (json.slice(0, 8).includes('\0')) fail('Save the file as UTF-8.');
  checkStructure(json, fail);
  let definition: unknown;
  try {
    definition = JSON.parse(json);
  } catch (error) {
    const { message } = error as SyntaxError;
    fail(`The file is not valid JSON. ${message}`, Number(/position (\d+)/.exec(message)?.[1]));
  }
  return toController(definition);
}

/** Finds what `JSON.parse` lets through: runaway nesting, and a repeated key, whose first value it drops. */
function checkStructure(json: string, fail: Fail): void {
  const openKeys: Set<string>[] = [];
  let lastString = '';
  for (let i = 0; i < json.length; i++) {
    const character = json[i];
    if (character === '"') {
      const start = i + 1;
      for (i = start; i < json.length && json[i] !== '"'; i++) if (json[i] === '\\') i++;
      lastString = json.slice(start, i);
    } else if (character === ':') {
      const keys = openKeys.at(-1);
      if (keys?.has(lastString)) fail(`The key ${quote(lastString)} stands twice.`, i);
      keys?.add(lastString);
    } else if (character === '{' || character === '[') {
      if (openKeys.push(new Set()) > MOST_BRACKETS) fail(`The file nests past ${DEEPEST_NESTING} levels.`, i);
    } else if (character === '}' || character === ']') {
      openKeys.pop();
    }
  }
}
