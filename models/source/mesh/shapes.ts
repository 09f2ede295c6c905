import { BufferGeometry, CatmullRomCurve3, MathUtils, Vector3 } from 'three';
import type { Point } from '../Skeleton.js';

/** Radius and height of each ring, from the bottom up. */
export type Profile = readonly (readonly [radius: number, y: number])[];

export const rings = (...profile: Profile): Profile => profile;

export interface LatheOptions {
  sides?: number;
  /** 2 is round; higher tends towards a square. */
  squareness?: number;
  /** Degrees from the front towards +x. A full turn by default. */
  arc?: readonly [from: number, to: number];
}

/** Joins rows of equal length. Seen from outside, each row runs to the right and the next lies above. */
export function loft(rows: Vector3[][]): BufferGeometry {
  const width = rows[0].length;
  const corners: number[] = [];
  for (let row = 0; row < rows.length - 1; row++) {
    for (let column = 0; column < width - 1; column++) {
      const a = row * width + column;
      corners.push(a, a + 1, a + width + 1, a, a + width + 1, a + width);
    }
  }
  return new BufferGeometry().setFromPoints(rows.flat()).setIndex(corners);
}

/** `count + 1` evenly spaced samples over 0 to 1. */
export function sample<T>(count: number, at: (t: number) => T): T[] {
  return Array.from({ length: count + 1 }, (_, index) => at(index / count));
}

/** Turns a profile about the y axis. */
export function lathe(profile: Profile, options: LatheOptions = {}): BufferGeometry {
  const { sides = 10, squareness = 2, arc = [0, 360] } = options;
  const section = sample(sides, (t) => {
    const angle = MathUtils.degToRad(MathUtils.lerp(arc[0], arc[1], t));
    const square = (value: number) =>
      Math.sign(value) * Math.abs(Number(value.toFixed(9))) ** (2 / squareness);
    return [square(Math.sin(angle)), square(Math.cos(angle))];
  });
  return loft(profile.map(([radius, y]) => section.map(([x, z]) => new Vector3(x * radius, y, z * radius))));
}

/** A lathe about the x axis, for arms: the profile's heights are distances along x. */
export function sleeve(profile: Profile, options?: LatheOptions): BufferGeometry {
  return lathe(profile, options).rotateZ(-Math.PI / 2);
}

/** A lathe about the z axis, for buttons, lenses and hilts. */
export function boss(profile: Profile, options?: LatheOptions): BufferGeometry {
  return lathe(profile, options).rotateX(Math.PI / 2);
}

/** An ellipsoid, or with more squareness a soft-cornered box. */
export function blob(radii: Point, at: Point, sides = 8, squareness = 2): BufferGeometry {
  const profile = sample(Math.ceil(sides / 2) + (squareness > 2 ? 1 : 0), (t) => {
    const [radius, y] = [Number(Math.sin(t * Math.PI).toFixed(9)), -Math.cos(t * Math.PI)];
    return [radius ** (2 / squareness), Math.sign(y) * Math.abs(y) ** (2 / squareness)] as const;
  });
  return lathe(profile, { sides, squareness })
    .scale(...radii)
    .translate(...at);
}

/** A tube along a curve through (z, y) points on the centre line, with evenly spaced radii. */
export function tube(path: Profile, radii: number[], sides: number): BufferGeometry {
  const curve = new CatmullRomCurve3(path.map(([z, y]) => new Vector3(0, y, z)));
  const across = new Vector3(1, 0, 0);
  return loft(
    radii.map((radius, ring) => {
      const along = ring / (radii.length - 1);
      const out = across.clone().cross(curve.getTangentAt(along)).normalize();
      return sample(sides, (t) =>
        curve
          .getPointAt(along)
          .addScaledVector(across, Math.sin(t * 2 * Math.PI) * radius)
          .addScaledVector(out, Math.cos(t * 2 * Math.PI) * radius),
      );
    }),
  );
}

/** Stacks scaled copies of an outline along z, back to front. Its (x, y) points run anticlockwise. */
export function plate(outline: Profile, layers: Profile): BufferGeometry {
  const closed = [...outline, outline[0]];
  return loft(layers.map(([scale, z]) => closed.map(([x, y]) => new Vector3(x * scale, y * scale, z))));
}

/** Moves each vertex of a shape by a rule. */
export function warp(shape: BufferGeometry, move: (vertex: Vector3) => void): BufferGeometry {
  const positions = shape.getAttribute('position');
  const vertex = new Vector3();
  for (let index = 0; index < positions.count; index++) {
    move(vertex.fromBufferAttribute(positions, index));
    positions.setXYZ(index, vertex.x, vertex.y, vertex.z);
  }
  return shape;
}
