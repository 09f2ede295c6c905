import { Island } from '../../arena/Island.js';
import type { Level } from '../../view/Level.js';
import { Bombs } from './Bombs.js';
import { addMagazine, createFlagstones } from './magazine.js';
import { POWDER_YARD, type PowderYard } from './PowderYard.js';

export const level: Level<PowderYard> = {
  mode: POWDER_YARD,
  lighting: {
    zenith: '#8b93b8',
    sky: '#e9b98c',
    horizon: '#ffd28a',
    sun: '#ffd9a3',
    sunIntensity: 2.3,
    ambientIntensity: 1.65,
  },
  haze: '#efc9a0',
  pullBack: 1.1,
  tune: {
    beatsAMinute: 138,
    chords: [5, 5, 3, 2],
    melody: '5.5.7.5. 9.8.7.5. 3.3.5.7. 6.4.2... 5.5.7.9. c.b.9.7. a.9.7.5. 6.9.6...',
  },
  createScenery: (context) => [new Island(createFlagstones(), addMagazine), new Bombs(context)],
};
