import type { Sound } from '../../shell/Sound.js';

/** A loop in quavers. Notes are steps up the G major scale, which the sound effects share: 0 is G, and 7 its octave. */
export interface Tune {
  readonly beatsAMinute: number;
  /** The root of each bar's chord. */
  readonly chords: readonly number[];
  /** A hex digit for each quaver, or a dot for a rest. Spaces between the bars are ignored. */
  readonly melody: string;
}

const MAJOR = [0, 2, 4, 5, 7, 9, 11];
const TONIC_HZ = 392;
const QUAVERS_A_BAR = 8;
/** Notes are handed to the audio clock this far ahead, so that a slow frame does not make them late. */
const LOOK_AHEAD_SECONDS = 0.3;

function pitch(step: number): number {
  const octave = Math.floor(step / 7);
  return TONIC_HZ * 2 ** (octave + MAJOR[step - 7 * octave] / 12);
}

/** Plays a tune quietly: a bass and plucked chords, and in play the melody and a drum too. */
export class Music {
  private tune: Tune | null = null;
  private quaver = 0;
  private nextTime = 0;

  constructor(private readonly sound: Sound) {}

  /** Call each frame, with null for silence. */
  play(tune: Tune | null, isFull: boolean): void {
    if (tune !== this.tune) {
      this.sound.stopMusic();
      [this.tune, this.quaver, this.nextTime] = [tune, 0, 0];
    }
    const now = this.sound.time;
    if (!tune || now === null) return;
    this.nextTime = Math.max(this.nextTime, now);
    while (this.nextTime < now + LOOK_AHEAD_SECONDS) {
      this.playQuaver(tune, this.quaver++, this.nextTime - now, isFull);
      this.nextTime += 30 / tune.beatsAMinute;
    }
  }

  private playQuaver({ chords, melody }: Tune, quaver: number, delay: number, isFull: boolean): void {
    const pluck = (step: number, seconds: number, volume: number) =>
      this.sound.tone({ from: pitch(step), seconds, volume, delay, type: 'triangle', music: true });
    const root = chords[Math.floor(quaver / QUAVERS_A_BAR) % chords.length];
    const beat = quaver % QUAVERS_A_BAR;
    if (beat % 4 === 0) pluck(root - 14 + beat, 0.6, 0.16);
    if (beat % 4 === 2) for (const interval of [0, 2, 4]) pluck(root - 7 + interval, 0.3, 0.04);
    if (!isFull) return;
    const notes = melody.replaceAll(' ', '');
    const note = notes[quaver % notes.length];
    if (note !== '.') pluck(Number.parseInt(note, 16), 0.45, 0.075);
    if (beat % 2 === 1) this.sound.noise({ from: 6000, seconds: 0.05, volume: 0.03, delay, music: true });
  }
}
