import { defineController } from 'three-animator';

/** A name in the controller that any of the character's clips can be mapped to. */
export type Slot = 'ClipA' | 'ClipB';

/** The preview's controller. Its clips are slots, so it is the same size for a character with hundreds. */
export function previewController(hit: number) {
  return defineController({
    layers: [
      {
        name: 'Base',
        states: {
          // Two, so that each clip picked can fade in over the last.
          ClipA: { clip: 'ClipA' },
          ClipB: { clip: 'ClipB' },
          Attack: { clip: 'Attack', events: [{ name: 'hit', at: hit }] },
          Run: { clip: 'Run' },
        },
      },
      { name: 'Arms', mask: { include: ['Spine'] }, states: { Rest: {}, Attack: { clip: 'Attack' } } },
    ],
  });
}
