import { defineController, type Controller } from 'three-animator';

/** One state with no clip, which is the least that a controller can be. */
export function emptyController(): Controller {
  return defineController({ layers: [{ name: 'Base', states: { Idle: {} } }] });
}

/** Stands, walks, runs, attacks and waves, on the clips that fill those roles. */
export function rolesController(hit: number): Controller {
  return defineController({
    parameters: {
      speed: { type: 'float' },
      // 1 swings and waves with the whole body, and 0 leaves the legs running.
      standing: { type: 'float', default: 0 },
      attack: { type: 'trigger', expiresAfter: 0.25 },
      wave: { type: 'trigger', expiresAfter: 0.25 },
    },
    layers: [
      {
        name: 'Base',
        states: {
          Idle: { clip: 'Idle' },
          Move: {
            blend: {
              by: 'speed',
              children: [
                { clip: 'Walk', at: 1 },
                { clip: 'Run', at: 3 },
              ],
            },
          },
        },
        transitions: [
          { from: 'Idle', to: 'Move', when: [['speed', '>', 0.1]] },
          { from: 'Move', to: 'Idle', when: [['speed', '<=', 0.1]] },
        ],
      },
      {
        name: 'Arms',
        mask: { include: ['Spine'], outside: 'standing' },
        states: {
          Rest: {},
          Attack: { clip: 'Attack', loop: false, events: [{ name: 'hit', at: hit }] },
          Wave: { clip: 'Wave', loop: false },
        },
        transitions: [
          { from: 'Rest', to: 'Attack', when: ['attack'], duration: 0.1 },
          { from: 'Rest', to: 'Wave', when: ['wave'] },
          { from: ['Attack', 'Wave'], to: 'Rest', exitTime: 1 },
        ],
      },
    ],
  });
}
