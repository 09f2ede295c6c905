import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { parseSync } from 'vite';

export interface Import {
  /** The file that imports, from the project's root. */
  from: string;
  /** Another file's path from the project's root, or a package's specifier as it is written. */
  to: string;
}

/** What a file imports or re-exports, types and lazy imports included. */
export function importsOf(from: string, code: string): Import[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(from, code).module;
  const specifiers = [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap((entry) => entry.moduleRequest?.value ?? [])),
    ...dynamicImports.flatMap(
      ({ moduleRequest: { start, end } }) => /^'(.*)'$/.exec(code.slice(start, end))?.[1] ?? [],
    ),
  ];
  return [...new Set(specifiers)].map((specifier) => ({
    from,
    to: specifier.startsWith('.')
      ? posix.join(posix.dirname(from), specifier).replace(/\.js$/, '.ts')
      : specifier,
  }));
}

/** The imports of every TypeScript file under a folder. */
export function listImports(folder: string): Import[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => posix.join(folder, ...file.split(sep)))
    .flatMap((file) => importsOf(file, readFileSync(file, 'utf8')));
}
