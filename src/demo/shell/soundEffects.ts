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

/** Semitones above the tonic. Any of them sound well together. */
const PENTATONIC = [0, 2, 4, 7, 9];
const TONIC_HZ = 392;

/** The pitch of the nth note up the scale. */
function note(n: number): number {
  return TONIC_HZ * 2 ** (Math.floor(n / 5) + PENTATONIC[((n % 5) + 5) % 5] / 12);
}

/** Plays notes of a pentatonic scale, `gap` seconds apart. Note 0 is the tonic, and 5 the octave. */
export function playNotes(sound: Sound, notes: number[], gap: number, volume: number): void {
  notes.forEach((n, index) => {
    const seconds = index === notes.length - 1 ? 0.55 : 0.25;
    sound.tone({ from: note(n), seconds, delay: index * gap, volume, type: 'triangle' });
    sound.tone({ from: note(n + 5), seconds: seconds / 2, delay: index * gap, volume: volume / 4 });
  });
}
