import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** Tests can run on lib/ instead of the source, since its build shortens property names. */
const builtEntries: Plugin = {
  name: 'built-entries',
  enforce: 'pre',
  async resolveId(id, importer) {
    const entries = ['index', 'crowd/index', 'tools/index'];
    const resolved = await this.resolve(id, importer);
    const found = entries.find((name) => resolved?.id === normalizePath(source(`${name}.ts`)));
    return found && normalizePath(source(`../lib/${found}.js`));
  },
};

export default defineConfig({
  // Relative addresses let the built site live under any sub-path.
  base: './',
  plugins: process.env.BUILT_LIBRARY ? [builtEntries] : [],
  resolve: {
    // The demo and the tests import the library by its package name, as its users do.
    alias: [
      { find: /^three-animator$/, replacement: source('index.ts') },
      { find: /^three-animator\/(\w+)$/, replacement: source('$1/index.ts') },
    ],
  },
  build: { target: 'es2022', chunkSizeWarningLimit: 800 },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**'],
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/browser/**/*.test.ts'],
          globalSetup: 'test/browser/support/serve.ts',
          // Software WebGL takes every core it finds.
          fileParallelism: false,
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
