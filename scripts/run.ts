import { spawnSync } from 'node:child_process';

/** Runs a program to its end and gives what it printed. If it fails, the error holds all its output. */
export function run(cwd: string, program: string, ...parameters: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, parameters, { cwd, encoding: 'utf8' });
  if (status === 0) return stdout;
  throw error ?? new Error(`${program} ${parameters.join(' ')} failed:\n${stdout}${stderr}`);
}
