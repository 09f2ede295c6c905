import { MathUtils, type BufferGeometry, type Vector3 } from 'three';
import type { Bone } from '../Skeleton.js';

/** Two bones, and the second one's share of a vertex. */
export type Weights = readonly [Bone, Bone, number];
export type Skin = Bone | ((position: Vector3) => Weights);

/** sRGB hex, or the character's glowing material. */
export type Paint = number | 'glow';

/** One shape of one colour, placed in the T pose. */
export interface Part {
  shape: BufferGeometry;
  paint: Paint;
  skin: Skin;
}

export const part = (skin: Skin, paint: Paint, shape: BufferGeometry): Part => ({ skin, paint, shape });

/** Hands vertices over from one bone to the next between two coordinates along an axis. */
export function bend(from: Bone, to: Bone, axis: 'x' | 'y' | 'z', start: number, end: number): Skin {
  return (position) => [
    from,
    to,
    MathUtils.smoothstep(MathUtils.inverseLerp(start, end, position[axis]), 0, 1),
  ];
}

export function weightsOf(skin: Skin, position: Vector3): Weights {
  return typeof skin === 'string' ? [skin, skin, 0] : skin(position);
}

/** The given left-side parts, and their mirror images on the right side's bones. */
export function bothSides(...parts: Part[]): Part[] {
  return [...parts, ...parts.map(mirror)];
}

function mirror({ shape, paint, skin }: Part): Part {
  const toRight = (bone: Bone) => bone.replace('Left', 'Right') as Bone;
  const mirrored = shape.clone().scale(-1, 1, 1);
  // Mirroring turns the faces inside out; reading their corners backwards rights them.
  mirrored.index!.array.reverse();
  return {
    shape: mirrored,
    paint,
    skin(position) {
      const [from, to, share] = weightsOf(skin, position.clone().setX(-position.x));
      return [toRight(from), toRight(to), share];
    },
  };
}
