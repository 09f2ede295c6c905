import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { packModels } from './scripts/packModels.js';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  // Relative addresses let the built site live under any sub-path.
  base: './',
  plugins: [packModels()],
  resolve: {
    // The demo and the tests import the library by its package name, as its users do.
    alias: [
      { find: /^three-animator$/, replacement: source('index.ts') },
      { find: /^three-animator\/(\w+)$/, replacement: source('$1/index.ts') },
    ],
  },
  // By default Vite scans every HTML file under the root, and one bad import in any of them cancels the scan. It then
  // bundles each lazy part's packages only when a page asks for them, which stalls that page and may reload it.
  optimizeDeps: { entries: ['index.html', 'test/browser/*/index.html'] },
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
