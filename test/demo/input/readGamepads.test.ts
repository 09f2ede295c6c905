import { afterEach, expect, it, vi } from 'vitest';
import { readGamepads } from '../../../src/demo/input/readGamepads.js';

function read(...pads: ({ axes: number[]; mapping?: string; down?: number } | null)[]) {
  const connected = pads.map(
    (pad) =>
      pad && {
        mapping: 'standard',
        buttons: [0, 1].map((index) => ({ pressed: index === pad.down })),
        ...pad,
      },
  );
  vi.stubGlobal('navigator', { getGamepads: () => connected });
  const { x, y, buttons } = readGamepads();
  return { x, y, buttons: [...buttons] };
}

afterEach(() => void vi.unstubAllGlobals());

it.each([
  [0.15, 0],
  [0.18, 0],
  [0.59, 0.5],
  [1, 1],
])('reads a push of %d as %d, so that it starts from nothing at the dead zone', (push, expected) => {
  expect(read({ axes: [push, 0] }).x).toBeCloseTo(expected);
});

it("keeps a square stick's corner to a length of 1", () => {
  expect(read({ axes: [1, -1] })).toMatchObject({
    x: expect.closeTo(Math.SQRT1_2),
    y: expect.closeTo(-Math.SQRT1_2),
  });
});

it('ignores an empty slot and a device without the standard mapping', () => {
  const throttle = { axes: [-1, -1], mapping: '', down: 0 };
  expect(read(null, throttle, { axes: [0, 0], down: 1 })).toEqual({ x: 0, y: 0, buttons: [1] });
});

it.each([
  ['is missing', undefined],
  [
    'throws',
    () => {
      throw new DOMException('Not allowed', 'SecurityError');
    },
  ],
])('reads no pad where getGamepads %s', (_, getGamepads) => {
  vi.stubGlobal('navigator', { getGamepads });
  expect(readGamepads()).toEqual({ x: 0, y: 0, buttons: new Set() });
});
