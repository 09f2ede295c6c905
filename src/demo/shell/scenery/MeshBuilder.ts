import {
  BoxGeometry,
  BufferGeometry,
  Color,
  CylinderGeometry,
  Euler,
  Float32BufferAttribute,
  IcosahedronGeometry,
  Matrix4,
  Quaternion,
  Vector3,
  type ColorRepresentation,
} from 'three';
import { between, seededRandom, type Random } from '../seededRandom.js';
import { SceneryMesh } from './SceneryMesh.js';

/** Metres and radians. `turn` is about y, `tilt` about x and `roll` about z. */
export interface Place {
  readonly x?: number;
  readonly y?: number;
  readonly z?: number;
  readonly turn?: number;
  readonly tilt?: number;
  readonly roll?: number;
  readonly scale?: number | readonly [x: number, y: number, z: number];
}

export type Point = readonly [x: number, y: number, z: number];

/** One colour, or a list that goes round a cylinder or cone in stripes. */
export type Paint = ColorRepresentation | readonly ColorRepresentation[];

/** Solids darken to this at their foot, which stands in for ambient occlusion. */
const FOOT_SHADE = 0.78;

/** Gathers flat-shaded, coloured shapes into one mesh. Boxes, cylinders and cones stand on their place. */
export class MeshBuilder {
  /** For props that vary. */
  readonly random: Random;
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];
  private readonly motions: number[] = [];
  private frame = new Matrix4();
  private hop = { metres: 0, phase: 0 };

  constructor(seed = 1) {
    this.random = seededRandom(seed);
  }

  between(low: number, high: number): number {
    return between(this.random, low, high);
  }

  /** The colour, lighter or darker by up to `amount`. */
  vary(color: ColorRepresentation, amount = 0.08): Color {
    return new Color(color).multiplyScalar(1 + this.between(-amount, amount));
  }

  /** Whatever `build` adds is relative to the place. */
  at(place: Place, build: () => void): void {
    const outer = this.frame;
    this.frame = outer.clone().multiply(toMatrix(place));
    build();
    this.frame = outer;
  }

  /** Whatever `build` adds hops as one, up to that many metres. */
  hopping(metres: number, build: () => void): void {
    this.hop = { metres, phase: this.between(0, 100) };
    build();
    this.hop = { metres: 0, phase: 0 };
  }

  box(color: ColorRepresentation, width: number, height: number, depth: number, place?: Place): void {
    this.solid(color, new BoxGeometry(width, height, depth).translate(0, height / 2, 0), place);
  }

  /** `radius` may be `[foot, top]`. */
  cylinder(
    paint: Paint,
    radius: number | Readonly<[number, number]>,
    height: number,
    place?: Place,
    sides = 8,
  ) {
    const [foot, top] = typeof radius === 'number' ? [radius, radius] : radius;
    this.solid(
      paint,
      new CylinderGeometry(top, foot, height, sides).translate(0, height / 2, 0),
      place,
      sides,
    );
  }

  cone(paint: Paint, radius: number, height: number, place?: Place, sides = 8): void {
    this.cylinder(paint, [radius, 0], height, place, sides);
  }

  /** Centred on its place. `detail` 0 has 20 faces, and 1 has 80. */
  ball(color: ColorRepresentation, radius: number, place?: Place, detail = 1): void {
    this.solid(color, new IcosahedronGeometry(radius, detail), place);
  }

  /** A flat shape with two faces, fanned from its first point. `sway` gives the metres that the wind moves a point. */
  polygon(color: ColorRepresentation, points: readonly Point[], sway?: (point: Point) => number): void {
    const paint = new Color(color);
    for (let i = 2; i < points.length; i++) {
      const front = [points[0], points[i - 1], points[i]];
      for (const point of [...front, ...front.toReversed()]) {
        this.vertex(new Vector3(...point), paint, 1, sway?.(point) ?? 0);
      }
    }
  }

  /** Any geometry, as a solid. */
  solid(paint: Paint, geometry: BufferGeometry, place: Place = {}, stripes = 1): void {
    const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
    const paints = [paint].flat().map((color) => new Color(color));
    geometry.computeBoundingBox();
    const { min, max } = geometry.boundingBox!;
    this.at(place, () => {
      for (let i = 0; i < position.count; i += 3) {
        const corners = [0, 1, 2].map((k) => new Vector3().fromBufferAttribute(position, i + k));
        const { x, z } = corners[0].clone().add(corners[1]).add(corners[2]);
        const stripe = Math.floor((Math.atan2(x, z) / (2 * Math.PI) + 1) * stripes);
        for (const corner of corners) {
          const below = (max.y - corner.y) / (max.y - min.y || 1);
          this.vertex(corner, paints[stripe % paints.length], 1 - below * (1 - FOOT_SHADE), 0);
        }
      }
    });
  }

  build(): SceneryMesh {
    const geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.positions, 3))
      .setAttribute('color', new Float32BufferAttribute(this.colors, 3))
      .setAttribute('motion', new Float32BufferAttribute(this.motions, 3));
    geometry.computeVertexNormals();
    return new SceneryMesh(geometry);
  }

  private vertex(point: Vector3, { r, g, b }: Color, shade: number, sway: number): void {
    const { x, y, z } = point.applyMatrix4(this.frame);
    this.positions.push(x, y, z);
    // Blue fades least, so that shade is cool and not grey.
    this.colors.push(r * shade * shade ** 0.2, g * shade, b * shade ** 0.6);
    this.motions.push(sway, this.hop.metres, this.hop.phase);
  }
}

function toMatrix({ x = 0, y = 0, z = 0, turn = 0, tilt = 0, roll = 0, scale = 1 }: Place): Matrix4 {
  return new Matrix4().compose(
    new Vector3(x, y, z),
    new Quaternion().setFromEuler(new Euler(tilt, turn, roll, 'YXZ')),
    typeof scale === 'number' ? new Vector3().setScalar(scale) : new Vector3(...scale),
  );
}

/** The place at that distance from the origin, facing it. Angle 0 is +z, and π/2 is +x. */
export function around(angle: number, distance: number): Required<Pick<Place, 'x' | 'z' | 'turn'>> {
  return { x: Math.sin(angle) * distance, z: Math.cos(angle) * distance, turn: angle + Math.PI };
}
