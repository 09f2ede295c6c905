import { expect, it } from 'vitest';
import { HOME } from '../../../src/demo/game/arena/home.js';
import { EVENTS } from '../../../src/demo/game/tournament/events.js';
import { Music } from '../../../src/demo/game/view/Music.js';

const levels = [HOME, ...(await Promise.all(EVENTS.map(async ({ load }) => (await load()).level)))];

/** The notes that start in the first 8 s, as [time, pitch]. */
function listen(tune, frameSeconds: number) {
  const notes: number[][] = [];
  const tone = ({ delay, from }) => notes.push([Number((sound.time + delay).toFixed(4)), from]);
  const sound = { time: 0, tone, noise() {}, stopMusic() {} };
  const music = new Music(sound);
  for (; sound.time < 8; sound.time += frameSeconds) music.play(tune, true);
  return notes.filter(([time]) => time < 7.99);
}

it.each(levels.map(({ tune }) => tune))(
  'plays the tune at $beatsAMinute the same at 5 and 144 fps',
  (tune) => {
    expect(tune.melody.split(' ').every((bar) => /^[\da-f.]{8}$/.test(bar))).toBe(true);
    const notes = listen(tune, 1 / 144);
    expect(notes.length).toBeGreaterThan(30);
    expect(listen(tune, 1 / 5)).toEqual(notes);
  },
);
