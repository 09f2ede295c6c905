// Builds lib/, file by file. It shortens the main entry's internal property names, which no user's minifier may do.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { run } from '../run.js';
import { reservedNames } from './reservedNames.js';
import { shortNames } from './shortNames.js';

/** The main entry, and those that reach into its objects and so must use the same short names. */
const INSIDERS = ['common', 'controller', 'playback', 'rig', 'fsm', 'crowd', 'tools'];
const OUTSIDERS = ['character', 'inspector'];

const filesIn = (folders: string[]): string[] =>
  folders.flatMap((folder) =>
    readdirSync(`src/${folder}`, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts') && !file.endsWith('.d.ts'))
      .map((file) => `src/${folder}/${file}`),
  );

/** The main entry's properties that are not reserved, the most used first. */
async function internalNames(reserved: Set<string>): Promise<string[]> {
  const options = {
    entryPoints: ['src/index.ts'],
    bundle: true,
    packages: 'external',
    write: false,
  } as const;
  const { mangleCache } = await build({ ...options, mangleProps: /./, mangleCache: {} });
  const [{ text }] = (await build(options)).outputFiles;
  const uses = (name: string): number => text.split(new RegExp(`\\.${name}\\b|\\b${name}[:(]`)).length;
  return Object.keys(mangleCache)
    .filter((name) => !reserved.has(name))
    .sort((a, b) => uses(b) - uses(a));
}

const reserved = reservedNames();
const names = await internalNames(reserved);
const insiders = filesIn(INSIDERS);
const sources = insiders.map((file) => readFileSync(file, 'utf8'));
const emit: BuildOptions = {
  format: 'esm',
  target: 'es2022',
  outbase: 'src',
  outdir: 'lib',
  sourcemap: true,
  sourcesContent: false,
};

rmSync('lib', { recursive: true, force: true });
run('.', process.execPath, 'node_modules/typescript/bin/tsc', '-p', 'tsconfig.lib.json');
await build({
  ...emit,
  entryPoints: insiders,
  mangleProps: new RegExp(`^(${names.join('|')})$`),
  mangleCache: shortNames(names, sources, reserved),
});
await build({ ...emit, entryPoints: ['src/index.ts', ...filesIn(OUTSIDERS)] });
