import { join, resolve } from 'node:path';

const folder = process.env.CHARACTER_CORPUS;

/** Whether the folder of real characters is at hand. Use with `describe.skipIf(!hasCorpus)`. */
export const hasCorpus = Boolean(folder);

if (!hasCorpus) console.warn('Skipped the tests on real characters: CHARACTER_CORPUS is not set.');

export function corpusPath(file: string): string {
  return join(resolve(folder ?? '.'), file);
}
