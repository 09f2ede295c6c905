import { Group } from 'three';
import { palette } from '../../shell/palette.js';
import { bakeShade } from '../../shell/scenery/bakeShade.js';
import { addBarrel, addTarget, addTent, addTower } from '../../shell/scenery/buildings.js';
import { addBunting } from '../../shell/scenery/cloth.js';
import { createBackdrop } from '../../shell/scenery/createBackdrop.js';
import { addRing, polar } from '../../shell/scenery/ground.js';
import { around, MeshBuilder, type Point } from '../../shell/scenery/MeshBuilder.js';
import {
  addBush,
  addFlowers,
  addIsland,
  addPine,
  addRock,
  addTree,
  addTuft,
} from '../../shell/scenery/nature.js';
import type { SceneryMesh } from '../../shell/scenery/SceneryMesh.js';

const ISLAND_RADIUS = 13;
const TURN = 2 * Math.PI;
/** Half a metre, so that the floor measures a stride. */
const TILE = 0.5;
const PLAZA_RADIUS = 2.2;
const RING_PIECES = 36;

/** A practice yard on a small island. All that is tall stands back, so that the camera can go round. */
export class Yard extends Group {
  readonly props: SceneryMesh;

  constructor() {
    super();
    const builder = new MeshBuilder(4);
    addIsland(builder, ISLAND_RADIUS, { y: -0.03 });
    addMeasuringPost(builder);
    addCamp(builder);
    addGreenery(builder);
    this.props = builder.build();
    const floor = createFloor();
    floor.receiveShadow = true;
    bakeShade(floor, this.props.geometry, ISLAND_RADIUS);
    this.add(this.props, floor, createBackdrop(ISLAND_RADIUS + 6));
  }
}

/** Its gold knob is at the hero's usual height, 1.6 m. */
function addMeasuringPost(builder: MeshBuilder): void {
  builder.at(around(-1.85, PLAZA_RADIUS + 0.22), () => {
    builder.cylinder(palette.stoneDark, [0.13, 0.09], 0.06);
    for (let band = 0; band < 8; band++) {
      builder.cylinder(band % 2 ? palette.red : palette.cream, 0.035, 0.2, { y: band * 0.2 });
    }
    builder.ball(palette.gold, 0.07, { y: 1.6 });
  });
}

function addCamp(builder: MeshBuilder): void {
  addTent(builder, around(-2.2, 9.6), palette.blue);
  addTent(builder, { ...around(2.75, 10), scale: 0.9 }, palette.red);
  addTower(builder, { ...around(1.3, 10.4), scale: 0.85 }, 4, palette.teal);
  for (const angle of [-1.85, 2.3]) addTarget(builder, around(angle, 7.6));
  addBarrel(builder, around(-2.45, 8));
  addBarrel(builder, { ...around(3.0, 8.3), scale: 0.85 });
  const tops = Array.from({ length: 6 }, (_, post) => polar(2 + post * 0.66, 7, 2.5));
  tops.forEach(([x, y, z], post) => {
    builder.cylinder(palette.wood, 0.06, y, { x, z }, 6);
    builder.ball(palette.gold, 0.11, { x, y: y + 0.06, z }, 0);
    if (post > 0) addBunting(builder, tops[post - 1], tops[post]);
  });
}

function addGreenery(builder: MeshBuilder): void {
  addTree(builder, around(-2.95, 11.6), palette.blossom);
  addTree(builder, { ...around(2.15, 11), scale: 1.1 }, palette.leafLight);
  addTree(builder, around(-1.35, 11));
  for (const angle of [-2.55, -1.75, -1.05, 0.95, 1.75, 2.45, 3.08]) {
    addPine(builder, { ...around(angle, 11.9), scale: builder.between(0.8, 1.15) });
  }
  for (let i = 0; i < 18; i++) {
    const place = {
      ...around((i * TURN) / 18, builder.between(8.6, 11.8)),
      scale: builder.between(0.8, 1.3),
    };
    (i % 3 ? addBush : addRock)(builder, place);
  }
}

function createFloor(): SceneryMesh {
  const builder = new MeshBuilder(9);
  const rings = 7;
  const lawn = (ring: number) => PLAZA_RADIUS + ((ISLAND_RADIUS - 0.2 - PLAZA_RADIUS) * ring) / rings;
  for (let ring = 0; ring < rings; ring++) {
    addRing(builder, lawn(ring), lawn(ring + 1), RING_PIECES, () =>
      ring % 2 ? palette.grassLight : palette.grass,
    );
  }
  addTiles(builder);
  builder.at({ y: 0.006 }, () => {
    addRing(builder, PLAZA_RADIUS - 0.02, PLAZA_RADIUS + 0.04, RING_PIECES, () => palette.wood);
    addRing(builder, PLAZA_RADIUS + 0.04, PLAZA_RADIUS + 0.4, RING_PIECES, () =>
      builder.vary(palette.stone, 0.14),
    );
  });
  // The way that a character should face.
  builder.at({ y: 0.008, z: 0.75 }, () =>
    builder.polygon(palette.red, [
      [0, 0, 0.32],
      [0.18, 0, 0],
      [0, 0, 0.09],
      [-0.18, 0, 0],
    ]),
  );
  for (let i = 0; i < 110; i++) {
    const place = around(i * 2.4, builder.between(PLAZA_RADIUS + 0.7, 9));
    (i % 4 ? addTuft : addFlowers)(builder, place);
  }
  return builder.build();
}

/** A chequer, with the corners that overhang the plaza pulled in under its rim. */
function addTiles(builder: MeshBuilder): void {
  const count = Math.ceil(PLAZA_RADIUS / TILE);
  const corner = (column: number, row: number): Point => {
    const distance = Math.hypot(column, row) * TILE;
    return polar(Math.atan2(column, row), Math.min(distance, PLAZA_RADIUS + 0.3), 0.002);
  };
  for (let x = -count; x < count; x++) {
    for (let z = -count; z < count; z++) {
      const points = [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)];
      builder.polygon(builder.vary((x + z) % 2 ? palette.sand : '#f5e6c6', 0.02), points);
    }
  }
}
