interface Builtins {
  'node:fs/promises': {
    readFile(file: URL): Promise<Uint8Array>;
    readdir(
      folder: URL,
      options: { recursive: true; withFileTypes: true },
    ): Promise<{ parentPath: string; name: string; isDirectory(): boolean }[]>;
    stat(file: URL): Promise<{ size: number }>;
  };
  'node:module': { createRequire(from: string): unknown };
  'node:url': { pathToFileURL(path: string): URL };
  'node:vm': { compileFunction(code: string, parameters: string[]): (...values: unknown[]) => unknown };
}

interface Host {
  process?: { getBuiltinModule?(name: string): unknown };
}

/** One of Node's own modules, or undefined in a browser. Unlike an import, bundlers leave this alone. */
export function nodeBuiltin<Name extends keyof Builtins>(name: Name): Builtins[Name] | undefined {
  return (globalThis as Host).process?.getBuiltinModule?.(name) as Builtins[Name] | undefined;
}
