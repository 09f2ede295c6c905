// Builds lib/: one module for each source file, so that the entries share their classes and a user's bundler drops
// what is unused. What the source takes from a devDependency goes to lib/vendor/, with its licence.
import { rmSync } from 'node:fs';
import { relative } from 'node:path';
import { build, normalizePath } from 'vite';
import { entries, isInstalledByUsers } from './manifest.js';
import { run } from './run.js';

/**
 * The module of lib/ that a file goes to. A package stays in one piece, since its files may set each other up as
 * they load, and ours is marked as free of such side effects.
 */
function moduleOf(file: string): string | undefined {
  const path = `/${normalizePath(relative('.', file))}`;
  const [, name] = /.*\/node_modules\/((@[^/]+\/)?[^/]+)/.exec(path) ?? [];
  return name ? `vendor/${name}` : /^\/src\/(.*)\.ts$/.exec(path)?.[1];
}

rmSync('lib', { recursive: true, force: true });
await build({
  configFile: false,
  logLevel: 'warn',
  // The same files run in a browser and in Node, so take neither's own variant of a package.
  resolve: { conditions: ['module'], mainFields: ['module'] },
  build: {
    outDir: 'lib',
    target: 'es2022',
    minify: false,
    sourcemap: true,
    license: { fileName: 'vendor/LICENSES.md' },
    lib: {
      entry: Object.fromEntries(entries.map(({ source }) => [moduleOf(source)!, source])),
      formats: ['es'],
    },
    rolldownOptions: {
      external: isInstalledByUsers,
      // Either of these would leave empty imports behind, which users' bundlers warn of.
      optimization: { inlineConst: false },
      treeshake: { moduleSideEffects: (id, isExternal) => !isExternal && id.includes('node_modules') },
      preserveEntrySignatures: 'allow-extension',
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name].js',
        minifyInternalExports: false,
        codeSplitting: {
          includeDependenciesRecursively: false,
          groups: [{ name: moduleOf, debugName: 'modules' }],
        },
      },
    },
  },
});
run('.', process.execPath, 'node_modules/typescript/bin/tsc', '-p', 'tsconfig.lib.json');
