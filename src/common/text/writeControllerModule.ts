const MAX_LINE_LENGTH = 100;
const INDENT = '  ';

/** A TypeScript module that exports the controller through `defineController`, which infers its names. */
export function writeControllerModule(controller: object, name = 'controller'): string {
  // The round trip leaves the same data as the controller's JSON file.
  const { version: _version, ...definition } = JSON.parse(JSON.stringify(controller)) as Record<
    string,
    unknown
  >;
  return `import { defineController } from 'three-animator';

export const ${name} = defineController(${writeValue(definition, '', Infinity)});
`;
}

/** JSON data as a TypeScript expression. */
export function writeLiteral(value: unknown): string {
  return writeValue(value, '', MAX_LINE_LENGTH / 2);
}

/** On one line if it fits after the `column` characters that precede it, and otherwise one item a line. */
function writeValue(value: unknown, indent: string, column: number): string {
  if (typeof value === 'string') return writeString(value);
  if (typeof value !== 'object' || value === null) return String(value);
  const isList = Array.isArray(value);
  const inner = indent + INDENT;
  const items = Object.entries(value).map(([key, item]) => {
    const label = isList ? '' : `${writeKey(key)}: `;
    return label + writeValue(item, inner, inner.length + label.length);
  });
  const [open, close] = isList ? '[]' : '{}';
  if (items.length === 0) return open + close;
  const line = isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (!line.includes('\n') && column + line.length < MAX_LINE_LENGTH) return line;
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${close}`;
}

function writeKey(key: string): string {
  // Without the brackets, this key would set the object's prototype.
  if (key === '__proto__') return `[${writeString(key)}]`;
  return /^[a-z_$][\w$]*$/i.test(key) ? key : writeString(key);
}

/** Also escapes what could end a script tag, break a line or hide text. */
function writeString(text: string): string {
  const escaped = text
    .replace(/['\\]/g, '\\$&')
    .replace(/<(?=[/!a-z])|[\p{C}\p{Zl}\p{Zp}]/giu, (found) => `\\u{${found.codePointAt(0)!.toString(16)}}`);
  return `'${escaped}'`;
}
