import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './run.js';

/** Copies what a clone would hold if everything were committed. */
export function copyCheckout(folder: string): void {
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) if (existsSync(file)) cpSync(file, join(folder, file));
}
