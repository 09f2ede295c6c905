import type { StateDefinition } from '../../index.js';

export type Blend = NonNullable<StateDefinition['blend']>;
export type BlendChild = Blend['children'][number];
/** What a state and a blend's child have in common: either plays a clip, a blend or nothing. */
export type Motion = Pick<StateDefinition, 'clip' | 'blend'>;

/** The names of all the clips that it can play, each once. */
export function clipsOf({ clip, blend }: Motion): string[] {
  if (blend) return [...new Set(blend.children.flatMap(clipsOf))];
  if (clip === undefined) return [];
  return typeof clip === 'string' ? [clip] : [...new Set(clip.random)];
}

/** How many entries it has in an inspected playhead's `clips`. */
export function countLeaves({ clip, blend }: Motion): number {
  if (blend) return blend.children.reduce((count, child) => count + countLeaves(child), 0);
  return clip === undefined ? 0 : 1;
}

/** The parameters that place a blend: one for a line, two for a plane and none for a direct blend. */
export function axesOf({ by }: Blend): readonly string[] {
  return typeof by === 'string' ? [by] : (by ?? []);
}

/** A child's place, with y at 0 on a line. */
export function pointOf({ at = 0 }: BlendChild): readonly [x: number, y: number] {
  return typeof at === 'number' ? [at, 0] : at;
}
