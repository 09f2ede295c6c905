import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, it } from 'vitest';
import { run } from '../../scripts/run.js';

const { oldest, newest } = inject('apps');

describe.each([
  { module: 'esnext', moduleResolution: 'bundler' },
  { module: 'nodenext', moduleResolution: 'nodenext' },
])('under $moduleResolution resolution', (resolution) => {
  it.each([
    ['the oldest TypeScript and three', oldest, oldest],
    ['the last TypeScript 5 and the newest three', newest, newest],
    ["this project's TypeScript", '.', newest],
  ])('right names compile and wrong ones fail on %s', (_, compiler, app) => {
    const compilerOptions = {
      ...resolution,
      target: 'es2022',
      strict: true,
      skipLibCheck: false,
      noEmit: true,
      types: [],
    };
    writeFileSync(join(app, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['types.ts'] }));
    expect(run(compiler, 'node', 'node_modules/typescript/bin/tsc', '--project', app)).toBe('');
  });
});
