import { expect, it } from 'vitest';
import { run } from '../../scripts/run.js';

/** A boxed number, the smallest thing on V8's heap. */
const SMALLEST_OBJECT_BYTES = 16;

// In a process of its own, where the test runner's module wrappers and compiler threads cannot sway V8.
const script = `
  import { bytesPerFrame, QUIET_FRAMES } from './test/bench/quietFrames.ts';
  console.log(JSON.stringify(Object.keys(QUIET_FRAMES).map((kind) => [kind, bytesPerFrame(kind)])));
`;

it('makes no object in a frame that fires nothing', () => {
  const output = run(
    '.',
    process.execPath,
    '--single-threaded',
    '--import=tsx',
    '--input-type=module',
    '-e',
    script,
  );
  const { 'one spline track': spline, ...others } = Object.fromEntries(JSON.parse(output));
  expect(Object.keys(others)).toHaveLength(6);
  for (const [kind, bytes] of Object.entries(others)) expect(bytes, kind).toBeLessThan(SMALLEST_OBJECT_BYTES);
  // three's interpolant takes its time as an argument.
  expect(spline).toBeLessThan(SMALLEST_OBJECT_BYTES * 5);
});
