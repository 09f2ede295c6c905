import type { Sound } from './Sound.js';

/** A footfall, a little different each time. */
export function playStep(sound: Sound, volume = 1): void {
  const pitch = 0.85 + Math.random() * 0.3;
  sound.noise({ from: 900 * pitch, to: 400, seconds: 0.07, volume: 0.12 * volume });
  sound.tone({ from: 120 * pitch, to: 60, seconds: 0.08, volume: 0.1 * volume });
}

/** Something passing fast through the air. */
export function playWhoosh(sound: Sound, volume = 1, pitch = 1): void {
  sound.noise({ from: 500 * pitch, to: 2600 * pitch, seconds: 0.22, attack: 0.07, volume: 0.4 * volume });
}
