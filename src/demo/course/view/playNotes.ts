import type { Sound } from '../../shell/Sound.js';
/** Semitones above the tonic. Any of them sound well together. */
const PENTATONIC = [0, 2, 4, 7, 9];
const TONIC_HZ = 392;

/** The pitch of the nth note up the scale. */
function note(n: number): number {
  return TONIC_HZ * 2 ** (Math.floor(n / 5) + PENTATONIC[((n % 5) + 5) % 5] / 12);
}

export function playNotes(sound: Sound, notes: number[], gap: number, volume: number): void {
  notes.forEach((n, index) => {
    const seconds = index === notes.length - 1 ? 0.55 : 0.25;
    sound.tone({ from: note(n), seconds, delay: index * gap, volume, type: 'triangle' });
    sound.tone({ from: note(n + 5), seconds: seconds / 2, delay: index * gap, volume: volume / 4 });
  });
}
