import { Group } from 'three';
import { palette } from '../../shell/palette.js';
import { bakeShade } from '../../shell/scenery/bakeShade.js';
import { addBarrel, addTarget, addTent, addTower } from '../../shell/scenery/buildings.js';
import { addBunting } from '../../shell/scenery/cloth.js';
import { createBackdrop } from '../../shell/scenery/createBackdrop.js';
import { addRing, polar } from '../../shell/scenery/ground.js';
import { around, Kit, type Point } from '../../shell/scenery/Kit.js';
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
    const kit = new Kit(4);
    addIsland(kit, ISLAND_RADIUS, { y: -0.03 });
    addMeasuringPost(kit);
    addCamp(kit);
    addGreenery(kit);
    this.props = kit.build();
    const floor = createFloor();
    floor.receiveShadow = true;
    bakeShade(floor, this.props.geometry, ISLAND_RADIUS);
    this.add(this.props, floor, createBackdrop(ISLAND_RADIUS + 6));
  }
}

/** Its gold knob is at the hero's usual height, 1.6 m. */
function addMeasuringPost(kit: Kit): void {
  kit.at(around(-1.85, PLAZA_RADIUS + 0.22), () => {
    kit.cylinder(palette.stoneDark, [0.13, 0.09], 0.06);
    for (let band = 0; band < 8; band++) {
      kit.cylinder(band % 2 ? palette.red : palette.cream, 0.035, 0.2, { y: band * 0.2 });
    }
    kit.ball(palette.gold, 0.07, { y: 1.6 });
  });
}

function addCamp(kit: Kit): void {
  addTent(kit, around(-2.2, 9.6), palette.blue);
  addTent(kit, { ...around(2.75, 10), scale: 0.9 }, palette.red);
  addTower(kit, { ...around(1.3, 10.4), scale: 0.85 }, 4, palette.teal);
  for (const angle of [-1.85, 2.3]) addTarget(kit, around(angle, 7.6));
  addBarrel(kit, around(-2.45, 8));
  addBarrel(kit, { ...around(3.0, 8.3), scale: 0.85 });
  const tops = Array.from({ length: 6 }, (_, post) => polar(2 + post * 0.66, 7, 2.5));
  tops.forEach(([x, y, z], post) => {
    kit.cylinder(palette.wood, 0.06, y, { x, z }, 6);
    kit.ball(palette.gold, 0.11, { x, y: y + 0.06, z }, 0);
    if (post > 0) addBunting(kit, tops[post - 1], tops[post]);
  });
}

function addGreenery(kit: Kit): void {
  addTree(kit, around(-2.95, 11.6), palette.blossom);
  addTree(kit, { ...around(2.15, 11), scale: 1.1 }, palette.leafLight);
  addTree(kit, around(-1.35, 11));
  for (const angle of [-2.55, -1.75, -1.05, 0.95, 1.75, 2.45, 3.08]) {
    addPine(kit, { ...around(angle, 11.9), scale: kit.between(0.8, 1.15) });
  }
  for (let i = 0; i < 18; i++) {
    const place = { ...around((i * TURN) / 18, kit.between(8.6, 11.8)), scale: kit.between(0.8, 1.3) };
    (i % 3 ? addBush : addRock)(kit, place);
  }
}

function createFloor(): SceneryMesh {
  const kit = new Kit(9);
  const rings = 7;
  const lawn = (ring: number) => PLAZA_RADIUS + ((ISLAND_RADIUS - 0.2 - PLAZA_RADIUS) * ring) / rings;
  for (let ring = 0; ring < rings; ring++) {
    addRing(kit, lawn(ring), lawn(ring + 1), RING_PIECES, () =>
      ring % 2 ? palette.grassLight : palette.grass,
    );
  }
  addTiles(kit);
  kit.at({ y: 0.006 }, () => {
    addRing(kit, PLAZA_RADIUS - 0.02, PLAZA_RADIUS + 0.04, RING_PIECES, () => palette.wood);
    addRing(kit, PLAZA_RADIUS + 0.04, PLAZA_RADIUS + 0.4, RING_PIECES, () => kit.vary(palette.stone, 0.14));
  });
  // The way that a character should face.
  kit.at({ y: 0.008, z: 0.75 }, () =>
    kit.polygon(palette.red, [
      [0, 0, 0.32],
      [0.18, 0, 0],
      [0, 0, 0.09],
      [-0.18, 0, 0],
    ]),
  );
  for (let i = 0; i < 110; i++) {
    const place = around(i * 2.4, kit.between(PLAZA_RADIUS + 0.7, 9));
    (i % 4 ? addTuft : addFlowers)(kit, place);
  }
  return kit.build();
}

/** A chequer, with the corners that overhang the plaza pulled in under its rim. */
function addTiles(kit: Kit): void {
  const count = Math.ceil(PLAZA_RADIUS / TILE);
  const corner = (column: number, row: number): Point => {
    const distance = Math.hypot(column, row) * TILE;
    return polar(Math.atan2(column, row), Math.min(distance, PLAZA_RADIUS + 0.3), 0.002);
  };
  for (let x = -count; x < count; x++) {
    for (let z = -count; z < count; z++) {
      const points = [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)];
      kit.polygon(kit.vary((x + z) % 2 ? palette.sand : '#f5e6c6', 0.02), points);
    }
  }
}
