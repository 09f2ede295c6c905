import { readFileSync } from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { KNIGHT, loadRaw } from '../support/realCharacters.js';
import { blocksOf } from './blocksOf.js';
import { importCode } from './importCode.js';

afterEach(() => void vi.unstubAllGlobals());

it("the guide's program hits once, and poses alike, before and after each step", async () => {
  const { clips, copy } = await loadRaw(KNIGHT);
  const results: { hits: number; hand: number[] }[] = [];
  for (const code of blocksOf(readFileSync('docs/mixer.md', 'utf8'), 'ts').slice(0, 3)) {
    const [scene, strike] = [copy(), vi.fn()];
    vi.stubGlobal('gltf', { scene, animations: clips }).stubGlobal('strike', strike);
    const { frame } = await importCode(code);
    for (let i = 0; i < 60; i++) frame(1 / 60, 3, i === 30);
    results.push({
      hits: strike.mock.calls.length,
      hand: [...scene.getObjectByName('RightUpperArm')!.quaternion],
    });
  }
  expect(results.map(({ hits }) => hits)).toEqual([1, 0, 1]);
  for (const { hand } of results)
    expect(hand).toEqual(results[0].hand.map((value) => expect.closeTo(value, 3)));
});
