import type { Block, Spot } from './layout.js';

/** What play tells the picture and the sound. Nothing flows back. */
export type Happening =
  | { readonly type: 'step' | 'skid' | 'jump' | 'land' | 'dash' | 'respawn' | 'finish'; readonly at: Spot }
  | { readonly type: 'spring' | 'ball' | 'checkpoint'; readonly at: Spot }
  | { readonly type: 'smash'; readonly at: Spot; readonly crates: Block };

export type Announce = (happening: Happening) => void;
