import { palette } from '../palette.js';
import type { Spray } from './Particles.js';

const { cream, gold, red, blue, teal, blossom, violet } = palette;

export const DUST: Spray = {
  count: 4,
  colors: [cream, '#f3e6c4'],
  size: 0.1,
  seconds: 0.42,
  outward: 1.1,
  upward: 0.7,
  sink: -0.2,
};
export const SLAM: Spray = { ...DUST, count: 16, size: 0.17, outward: 5.5, upward: 1.6 };
export const POOF: Spray = { ...DUST, count: 9, size: 0.2, outward: 2.2, upward: 2 };
export const SPARKS: Spray = {
  count: 8,
  colors: ['#ffffff', '#fff3b0'],
  size: 0.07,
  seconds: 0.3,
  outward: 6.5,
  upward: 5,
  sink: 2,
};
export const GLINT: Spray = {
  ...SPARKS,
  count: 1,
  colors: [gold, '#fff3b0'],
  seconds: 0.8,
  outward: 2.2,
  upward: 2,
  sink: -1.2,
};
export const STAR: Spray = { ...GLINT, size: 0.1, seconds: 0.35, outward: 0, upward: 0, sink: 0 };
export const POP: Spray = { ...SPARKS, count: 7, size: 0.3, seconds: 0.17, outward: 3.5, upward: 1 };
export const SHREDS: Spray = {
  count: 14,
  colors: [cream],
  size: 0.11,
  seconds: 0.8,
  outward: 5,
  upward: 6,
  sink: 4,
  flat: true,
};
export const CONFETTI: Spray = {
  count: 36,
  colors: [gold, red, blue, teal, cream, blossom, violet],
  size: 0.055,
  seconds: 3,
  outward: 7,
  upward: 7,
  sink: 1.1,
  flat: true,
};
