import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Type-checks modules, by file name, under `strict` and against the library's source. */
export function compile(modules: Record<string, string>, flags: string[] = []) {
  // Inside the project, so that `three` resolves.
  mkdirSync('.scratch', { recursive: true });
  const folder = mkdtempSync(resolve('.scratch/types-'));
  try {
    for (const [name, text] of Object.entries(modules)) writeFileSync(join(folder, name), text);
    const compilerOptions = {
      noUnusedLocals: false,
      noUnusedParameters: false,
      jsx: 'react-jsx',
      moduleDetection: 'force',
    };
    const config = { extends: '../../tsconfig.json', compilerOptions, include: ['.'] };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
    const tsc = resolve('node_modules/typescript/bin/tsc');
    const { stdout, stderr } = spawnSync(process.execPath, [tsc, '--pretty', 'false', ...flags], {
      cwd: folder,
      encoding: 'utf8',
    });
    const output = stdout + stderr;
    return {
      output,
      errors: output.split('\n').filter((line) => /error/i.test(line) && !line.startsWith(' ')),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
