import { DEEPEST_NESTING } from './compileStates.js';
import { toController } from './defineController.js';
import type { Controller } from './Names.js';
import { quote } from './unknownName.js';

const MOST_BYTES = 5 * 1024 * 1024;
/** A group takes two brackets, so this is room for the deepest groups with the deepest data inside. */
const MOST_BRACKETS = DEEPEST_NESTING * 4;

/** Reads what `JSON.stringify(controller)` wrote, or the same written by hand. */
export function parseController(text: string): Controller {
  if (typeof text !== 'string') throw new TypeError(`parseController takes JSON text, not ${quote(text)}.`);
  if (text.length > MOST_BYTES || new TextEncoder().encode(text).length > MOST_BYTES) {
    throw new Error('Controller: The file is larger than the limit of 5 MB.');
  }
  const json = text.replace(/^\uFEFF/, '');
  if (json.trim() === '') throw new Error('Controller: The file is empty.');
  if (json.slice(0, 8).includes('\0'))
    throw new Error('Controller: The file is not UTF-8. Save it as UTF-8.');
  checkStructure(json);
  return toController(parseJson(json));
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    const { message } = cause as SyntaxError;
    const position = /position (\d+)/.exec(message);
    const where = position ? ` at line ${lineAt(json, Number(position[1]))}` : '';
    throw new Error(`Controller${where}: The file is not valid JSON. ${message}`, { cause });
  }
}

/** Finds what `JSON.parse` lets through: runaway nesting, and a repeated key, whose first value it drops. */
function checkStructure(json: string): void {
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
      if (keys?.has(lastString)) failAt(json, i, `The key ${quote(lastString)} stands twice.`);
      keys?.add(lastString);
    } else if (character === '{' || character === '[') {
      if (openKeys.push(new Set()) > MOST_BRACKETS)
        failAt(json, i, `It nests past ${DEEPEST_NESTING} levels.`);
    } else if (character === '}' || character === ']') {
      openKeys.pop();
    }
  }
}

function failAt(json: string, position: number, problem: string): never {
  throw new Error(`Controller at line ${lineAt(json, position)}: ${problem}`);
}

function lineAt(json: string, position: number): number {
  return json.slice(0, position).split(/\r\n|\r|\n/).length;
}
