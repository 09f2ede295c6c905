import { defineController } from 'three-animator';

/** Where the pad's five clips stand. */
export const PAD = {
  Centre: [0, 0],
  Up: [0, 1],
  Down: [0, -1],
  Left: [-1, 0],
  Right: [1, 0],
} as const;

export type PadSlot = keyof typeof PAD;
export const PAD_SLOTS = Object.keys(PAD) as PadSlot[];

/** A name in the controller that any of the character's clips can be mapped to. */
export type Slot = 'ClipA' | 'ClipB' | 'From' | 'To' | PadSlot;

/** The studio's controller. Its clips are slots, so it is the same size for a character with hundreds. */
export function previewController(hit: number) {
  return defineController({
    parameters: { x: { type: 'float' }, y: { type: 'float' } },
    layers: [
      {
        name: 'Base',
        states: {
          // Two, so that each clip picked can fade in over the last.
          ClipA: { clip: 'ClipA' },
          ClipB: { clip: 'ClipB' },
          From: { clip: 'From' },
          To: { clip: 'To' },
          Blend: { blend: { by: ['x', 'y'], children: PAD_SLOTS.map((clip) => ({ clip, at: PAD[clip] })) } },
          Attack: { clip: 'Attack', events: [{ name: 'hit', at: hit }] },
          Run: { clip: 'Run' },
        },
      },
      { name: 'Arms', mask: { include: ['Spine'] }, states: { Rest: {}, Attack: { clip: 'Attack' } } },
    ],
  });
}
