import { palette } from '../palette.js';
import { addFlag } from './cloth.js';
import { around, type MeshBuilder, type Place } from './MeshBuilder.js';

/** A round tower, 2.4 m across, whose windows face +z. */
export function addTower(builder: MeshBuilder, place: Place, height = 5, roof: string = palette.red): void {
  builder.at(place, () => {
    const facing = { turn: Math.PI / 10 };
    builder.cylinder(palette.stoneDark, [1.4, 1.28], 0.6, facing, 10);
    builder.cylinder(palette.stone, [1.25, 1.1], height, facing, 10);
    builder.cylinder(palette.stoneDark, [1.1, 1.42], 0.35, { ...facing, y: height - 0.7 }, 10);
    builder.cylinder(palette.stone, 1.42, 0.6, { ...facing, y: height - 0.35 }, 10);
    builder.cylinder(roof, [1.75, 1], 0.8, { ...facing, y: height + 0.25 }, 10);
    builder.cone(roof, 1.08, 2, { ...facing, y: height + 0.95 }, 10);
    addFlag(builder, { y: height + 2.8, turn: -(place.turn ?? 0) }, palette.gold, 0.9);
    addArch(builder, palette.ink, 0.36, 0.7, { y: height - 1.7, z: 1.08 });
    for (let i = 0; i < height * 2; i++) {
      const y = builder.between(0.7, height - 1.1);
      const brick = { ...around((i * 3 * Math.PI) / 5, (1.25 - (0.15 * y) / height) * 0.95), y };
      builder.box(builder.vary(palette.stone, 0.22), 0.42, 0.22, 0.07, brick);
    }
  });
}

/** A round-topped door or window, facing +z. */
export function addArch(
  builder: MeshBuilder,
  color: string,
  width: number,
  height: number,
  place: Place,
): void {
  const radius = width / 2;
  builder.at(place, () => {
    builder.box(color, width, height - radius, 0.16);
    builder.cylinder(color, radius, 0.15, { y: height - radius, z: -0.075, tilt: Math.PI / 2 }, 14);
  });
}

/** A stretch of battlements along x. */
export function addWall(builder: MeshBuilder, place: Place, length: number, height = 3): void {
  builder.at(place, () => {
    builder.box(palette.stone, length, height, 1);
    builder.box(palette.stoneDark, length, 0.18, 1.2, { y: height - 0.3 });
    const merlons = Math.round(length / 0.95);
    for (let i = 0; i < merlons; i++) {
      const x = ((i + 0.5) / merlons - 0.5) * length;
      builder.box(builder.vary(palette.stone), 0.55, 0.55, 0.4, { x, y: height - 0.12, z: 0.42 });
      for (let row = 0; row < 2; row++) {
        const brick = { x: x + builder.between(-0.15, 0.15), y: builder.between(0.2, height - 0.7), z: 0.5 };
        builder.box(builder.vary(palette.stone, 0.25), 0.5, 0.24, 0.06 + row * 0.02, brick);
      }
    }
  });
}

/** A striped pavilion, 3.4 m across, whose door faces +z. */
export function addTent(builder: MeshBuilder, place: Place, color: string): void {
  const stripes = [color, palette.cream];
  builder.at(place, () => {
    builder.cylinder(stripes, [1.5, 1.35], 1.5, {}, 14);
    builder.cylinder([palette.cream, color], 1.68, 0.24, { y: 1.3 }, 14);
    builder.cylinder(stripes, [1.7, 0.65], 0.75, { y: 1.54 }, 14);
    builder.cone(stripes, 0.67, 0.9, { y: 2.27 }, 14);
    builder.polygon(palette.ink, [
      [-0.5, 0, 1.52],
      [0.5, 0, 1.52],
      [0, 1.3, 1.39],
    ]);
    addFlag(builder, { y: 3.05, turn: -(place.turn ?? 0), scale: 0.7 }, color, 0.9);
  });
}

export function addBarrel(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    const staves = [palette.wood, builder.vary(palette.wood, 0.2)];
    builder.cylinder(staves, [0.3, 0.37], 0.4, {}, 10);
    builder.cylinder(staves, [0.37, 0.3], 0.4, { y: 0.4 }, 10);
    for (const y of [0.16, 0.58]) builder.cylinder(palette.stoneDark, 0.355, 0.06, { y }, 10);
  });
}

/** A straw target on an easel, facing +z. */
export function addTarget(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    for (const side of [-1, 1])
      builder.box(palette.woodDark, 0.08, 1.4, 0.08, { x: side * 0.4, roll: side * 0.22, tilt: -0.2 });
    [palette.gold, palette.cream, palette.red, palette.cream, palette.red].forEach((color, ring) => {
      builder.cylinder(
        color,
        0.55 - ring * 0.105,
        0.1 + ring * 0.012,
        { y: 0.95, z: -0.14, tilt: Math.PI / 2 - 0.2 },
        12,
      );
    });
  });
}
