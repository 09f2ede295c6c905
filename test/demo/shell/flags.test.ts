import { expect, it } from 'vitest';
import { readFlags } from '../../../src/demo/shell/flags.js';

function read(rest: string) {
  const problems: string[] = [];
  return {
    ...readFlags(new URL(`https://example.org/${rest}`), (problem) => problems.push(problem)),
    problems,
  };
}

it('reads the flags before or after the route', () => {
  const query = '?seed=0&quality=low&manual=1&model=a%20b.glb';
  const flags = { seed: 0, quality: 'low', manual: true, model: 'a b.glb', problems: [] };
  expect(read(`${query}#/game`)).toEqual(flags);
  expect(read(`#/game${query}`)).toEqual(flags);
});

it('names a bad value, and goes on without it', () => {
  const { seed, quality, problems } = read('?seed=abc&quality=ultra');
  expect([Number.isInteger(seed), quality]).toEqual([true, null]);
  expect(problems).toEqual([
    'Ignored seed=abc in the address: it must be a whole number.',
    'Ignored quality=ultra in the address: it must be low or high.',
  ]);
});
