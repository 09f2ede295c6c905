import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, minify, type Rolldown } from 'vite';
import { expect, inject, it } from 'vitest';
import { run } from '../../scripts/run.js';
import { threeRange } from '../../scripts/threeRange.js';

const CEILING_KB = 20;

const installed = join(inject('apps').newest, 'node_modules/three-animator');
const files = readdirSync(installed, { recursive: true, encoding: 'utf8' });

it('holds the library and none of the demo', () => {
  expect(readdirSync(installed).sort()).toEqual([
    'LICENSE',
    'README.md',
    'controller.schema.json',
    'lib',
    'package.json',
    'src',
  ]);
  expect(files.filter((file) => /\bdemo\b/.test(file))).toEqual([]);
});

it('maps every module and declaration to a source that it holds', () => {
  const built = files.filter((file) => /^lib.*\.(js|d\.ts)$/.test(file)).map((file) => join(installed, file));
  expect(built.length).toBeGreaterThan(0);
  for (const file of built) {
    const code = readFileSync(file, 'utf8');
    // A source that holds only types leaves no code to map.
    if (code.trim().startsWith('//# sourceMappingURL')) continue;
    const [, map] = /sourceMappingURL=(.*)/.exec(code)!;
    const { sources } = JSON.parse(readFileSync(join(dirname(file), map), 'utf8'));
    expect(existsSync(join(dirname(file), sources[0])), file).toBe(true);
  }
});

it('satisfies publint', () => {
  expect(run('.', 'npx', 'publint', 'run', '--strict', inject('tarball'))).toContain('All good');
});

it('satisfies are-the-types-wrong', () => {
  expect(() => run('.', 'npx', 'attw', '--profile', 'esm-only', inject('tarball'))).not.toThrow();
});

it("ends three's range at the release that the tests run on", () => {
  const { version } = JSON.parse(readFileSync('node_modules/three/package.json', 'utf8'));
  expect(version.replace(/\d+$/, '0')).toBe(threeRange.newest);
});

/** Bundles some of the main entry's exports, leaving other packages out. */
async function bundle(exports: string) {
  const entry = join(inject('apps').newest, 'entry.js');
  writeFileSync(entry, `export ${exports} from './node_modules/three-animator/lib/index.js';`);
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      lib: { entry, formats: ['es'] },
      rolldownOptions: { external: (id) => /^[@\w][^:]/.test(id) },
    },
  })) as Rolldown.RolldownOutput[];
  const [{ code, imports, dynamicImports }] = output;
  // A library build keeps its white space.
  const kB = gzipSync((await minify('index.js', code, { module: true })).code).length / 1000;
  return { kB, imports: [...imports, ...dynamicImports] };
}

it(`has a main entry that imports only three, and is under ${CEILING_KB} kB minified and gzipped`, async () => {
  const whole = await bundle('*');
  const core = await bundle('{ Animator, StateEvent, defineController }');
  console.log(`The main entry is ${whole.kB} kB minified and gzipped.`);
  console.log(`Its Animator, StateEvent and defineController alone are ${core.kB} kB.`);
  expect(whole.imports).toEqual(['three']);
  expect(whole.kB).toBeLessThan(CEILING_KB);
});
