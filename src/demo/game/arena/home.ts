import { ONE_MINUTE } from '../rules/oneMinute.js';
import type { Level } from '../view/Level.js';
import { addTourneyGround } from './addTourneyGround.js';
import { createFloor } from './createFloor.js';
import { Island } from './Island.js';

/** The title and the one-minute round: the lawn before the castle, at noon. */
export const HOME: Level = {
  mode: ONE_MINUTE,
  lighting: {},
  haze: '#cfe3f7',
  tune: {
    beatsAMinute: 126,
    chords: [0, 3, 0, 4, 0, 3, 4, 0],
    melody: '4.247.4. 5.753.5. 4.242.0. 1.214... 4.247.9. a.975.7. 8.64.568 7.4.7...',
  },
  createScenery: () => [new Island(createFloor(), addTourneyGround)],
};
