import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, it } from 'vitest';
import { run } from '../../scripts/run.js';
import { threeRange } from '../../scripts/threeRange.js';

const installed = join(inject('apps').newest, 'node_modules/three-animator');
const files = readdirSync(installed, { recursive: true, encoding: 'utf8' }).filter((file) =>
  statSync(join(installed, file)).isFile(),
);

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
    // An entry that only re-exports has no code to map.
    if (!/^(?!import |export \{).+/m.test(code)) continue;
    const [, map] = /sourceMappingURL=(.*)/.exec(code)!;
    const { sources, sourcesContent } = JSON.parse(readFileSync(join(dirname(file), map), 'utf8'));
    expect(sourcesContent?.[0] ?? existsSync(join(dirname(file), sources[0])), file).toBeTruthy();
  }
});

it('holds the licence of every package that it bundles', () => {
  const licences = readFileSync(join(installed, 'lib/vendor/LICENSES.md'), 'utf8');
  const bundled = files.flatMap((file) => /^lib.vendor.(.*)\.js$/.exec(file)?.[1].replace('\\', '/') ?? []);
  expect(bundled).toContain('jsonc-parser');
  for (const name of bundled) expect(licences).toContain(`## ${name} `);
});

it('satisfies publint', () => {
  expect(run('.', 'npx', 'publint', 'run', '--strict', inject('tarball'))).toContain('All good');
});

it('satisfies are-the-types-wrong', () => {
  expect(() => run('.', 'npx', 'attw', '--profile', 'esm-only', inject('tarball'))).not.toThrow();
});

it("has a peer range that takes three's next release", () => {
  const { peerDependencies } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const range = `>=${threeRange.oldest}`;
  expect(peerDependencies).toMatchObject({ three: range, '@types/three': range });
});
