import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, minify, type Rolldown } from 'vite';
import { beforeAll, describe, expect, inject, it } from 'vitest';
import { run } from '../../scripts/run.js';
import { threeRange } from '../../scripts/threeRange.js';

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
    const [, map] = /sourceMappingURL=(.*)/.exec(readFileSync(file, 'utf8'))!;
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

describe('the main entry, minified and gzipped', () => {
  let imports: string[];
  let bytes: number;

  beforeAll(async () => {
    const [{ output }] = (await build({
      configFile: false,
      logLevel: 'error',
      build: {
        write: false,
        lib: { entry: join(installed, 'lib/index.js'), formats: ['es'] },
        rolldownOptions: { external: (id) => /^[@\w][^:]/.test(id) },
      },
    })) as Rolldown.RolldownOutput[];
    const [chunk] = output;
    imports = [...chunk.imports, ...chunk.dynamicImports];
    // A library build keeps its white space.
    bytes = gzipSync((await minify('index.js', chunk.code, { module: true })).code).length;
    console.log(`The main entry is ${(bytes / 1000).toFixed(2)} kB minified and gzipped. The target is 20.`);
  });

  it('imports only three', () => expect(imports).toEqual(['three']));

  it.fails('is under its target of 20 kB', () => expect(bytes).toBeLessThan(20_000));

  it('has not grown past 24.5 kB', () => expect(bytes).toBeLessThan(24_500));
});
