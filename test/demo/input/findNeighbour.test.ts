import { expect, it } from 'vitest';
import { findNeighbour } from '../../../src/demo/input/menus/findNeighbour.js';

const box = (left: number, top: number, width: number) => ({
  left,
  top,
  right: left + width,
  bottom: top + 40,
});

/** A wide button over a row of three, with a fourth far off to the side. */
const MENU = {
  play: box(0, 0, 300),
  off: box(0, 50, 100),
  easy: box(100, 50, 100),
  hard: box(200, 50, 100),
  quit: box(0, 200, 300),
  aside: box(500, 95, 40),
};
const NAMES = Object.keys(MENU);

it.each([
  ['play', 'down', 'easy'],
  ['off', 'up', 'play'],
  ['off', 'right', 'easy'],
  ['hard', 'left', 'easy'],
  ['hard', 'down', 'quit'],
  ['hard', 'right', 'aside'],
  ['play', 'up', undefined],
  ['off', 'left', undefined],
] as const)('goes from %s %s to %s', (from, direction, expected) => {
  expect(NAMES[findNeighbour(MENU[from], Object.values(MENU), direction)]).toBe(expected);
});
