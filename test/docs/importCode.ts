import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Runs a block of code as it stands in the docs, and gives its exports. */
export async function importCode(code: string) {
  // Inside the project, so that `three` resolves.
  mkdirSync('.scratch', { recursive: true });
  const folder = mkdtempSync(resolve('.scratch/docs-'));
  try {
    writeFileSync(join(folder, 'block.ts'), code);
    return await import(join(folder, 'block.ts'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
