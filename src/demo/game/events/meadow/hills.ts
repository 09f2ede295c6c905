import { Color, Group, MathUtils } from 'three';
import { palette } from '../../../shell/palette.js';
import { addArch } from '../../../shell/scenery/buildings.js';
import { around, MeshBuilder, type Place, type Point } from '../../../shell/scenery/MeshBuilder.js';
import { addBush, addFlowers, addPine, addRock, addTree, addTuft } from '../../../shell/scenery/nature.js';
import type { SceneryMesh } from '../../../shell/scenery/SceneryMesh.js';
import { addOnlooker } from '../../arena/addStand.js';
import { ISLAND_RADIUS } from '../../arena/Island.js';
import { ARENA_RADIUS, CENTRE, distance, type Spot } from '../../rules/arena.js';
import { meadowGround } from './Meadow.js';

const POSTS = 36;
/** From the hollows' floors to the tops of the hills beyond the fence. */
const SHADES = ['#3f8a55', '#57a253', '#76bb55', '#9bd060', '#b7dc6c'].map((color) => new Color(color));
const MILL = { ...onLand(2.72, 13.2), turn: -0.3 };

/** The rules' ground inside the fence. Beyond it the land rolls on, and falls away to the island's edge. */
function landHeight(spot: Spot): number {
  const { smoothstep } = MathUtils;
  const away = distance(spot, CENTRE);
  const rolling =
    (0.5 + 0.5 * Math.sin(spot.x * 0.55 + 1) * Math.cos(spot.z * 0.4)) * (spot.z < 0 ? 1.5 : 0.5);
  return (
    (meadowGround(spot) + rolling * smoothstep(away, 9.5, 13)) *
    (1 - smoothstep(away, 15, ISLAND_RADIUS - 0.2))
  );
}

function onLand(angle: number, metres: number) {
  const place = around(angle, metres);
  return { ...place, y: landHeight(place) };
}

/** The land as a grid of triangles, banded by height like a map so that its shape reads from above. */
export function createHills(): SceneryMesh {
  const builder = new MeshBuilder(4);
  const radii = [
    ...Array.from({ length: 24 }, (_, i) => i * 0.42),
    10.6,
    11.8,
    13,
    14.5,
    16,
    17.6,
    19.2,
    20.8,
  ];
  const corner = (row: number, column: number): Point => {
    const { x, y, z } = onLand(((column + row / 2) * Math.PI) / 36, radii[row]);
    return [x, y, z];
  };
  const addFacet = (...points: Point[]) => {
    const band = Math.min((points[0][1] + points[1][1] + points[2][1]) / 1.45, SHADES.length - 1.001);
    const shade = SHADES[Math.floor(band)].clone().lerp(SHADES[Math.floor(band) + 1], band % 1);
    builder.polygon(builder.vary(shade, 0.03), points);
  };
  for (let row = 1; row < radii.length; row++) {
    for (let column = 0; column < 72; column++) {
      addFacet(corner(row - 1, column), corner(row, column), corner(row - 1, column + 1));
      addFacet(corner(row - 1, column + 1), corner(row, column), corner(row, column + 1));
    }
  }
  for (let i = 0; i < 300; i++) {
    const place = onLand(i * 2.4, 13 * Math.sqrt(builder.random()));
    if (place.y > 0.5) (i % 3 ? addTuft : addFlowers)(builder, { ...place, scale: 1.25 });
  }
  return builder.build();
}

/** A rail fence, sheep, a windmill, and farm folk who have come to watch. */
export function addFarm(builder: MeshBuilder): void {
  const step = (2 * Math.PI) / POSTS;
  const radius = ARENA_RADIUS + 0.2;
  for (let post = 0; post < POSTS; post++) {
    const [from, to] = [onLand(post * step, radius), onLand((post + 1) * step, radius)];
    builder.box(palette.cream, 0.14, 0.8, 0.14, from);
    const rail = { ...around((post + 0.5) * step, radius), roll: Math.atan2(from.y - to.y, radius * step) };
    for (const y of [0.24, 0.54])
      builder.box(palette.cream, radius * step, 0.1, 0.05, { ...rail, y: y + (from.y + to.y) / 2 });
  }
  for (let i = -7; i <= 7; i++)
    addOnlooker(builder, { ...onLand(Math.PI + i * 0.095, builder.between(9.3, 10.1)), scale: 1.15 });
  for (let i = 0; i < 14; i++) {
    addSheep(builder, {
      ...onLand(3.95 + i * 0.36, builder.between(9.9, 11.6)),
      turn: builder.between(0, 6),
    });
    (i % 2 ? addBush : addRock)(builder, onLand(4.1 + i * 0.36, builder.between(11.8, 13.5)));
  }
  for (let i = 0; i < 22; i++) {
    const place = { ...onLand(1.1 + i * 0.19, builder.between(15.5, 18.5)), scale: builder.between(1, 1.5) };
    if (i % 3) addTree(builder, place, i % 2 ? palette.leaf : palette.leafLight);
    else addPine(builder, place);
  }
  builder.at(MILL, () => {
    builder.cylinder(palette.cream, [1.7, 1.1], 5.2, { y: -0.8 });
    builder.cone(palette.red, 1.45, 1.5, { y: 4.4 });
    addArch(builder, palette.woodDark, 0.8, 1.4, { z: 1.45 });
  });
}

function addSheep(builder: MeshBuilder, place: Place): void {
  builder.at(place, () =>
    builder.hopping(0.25, () => {
      builder.ball(palette.cloud, 0.4, { y: 0.52, scale: [1, 0.9, 1.3] });
      builder.ball('#4a4360', 0.18, { y: 0.66, z: 0.55, scale: [1, 1, 1.25] });
      builder.box('#4a4360', 0.56, 0.06, 0.1, { y: 0.7, z: 0.5 });
      for (const x of [-0.17, 0.17])
        for (const z of [-0.25, 0.25]) builder.cylinder('#4a4360', 0.05, 0.3, { x, z }, 4);
    }),
  );
}

/** The windmill's. */
export class Sails extends Group {
  constructor() {
    super();
    const builder = new MeshBuilder();
    builder.ball(palette.woodDark, 0.25, { z: 1.5 });
    for (let sail = 0; sail < 4; sail++) {
      builder.at({ z: 1.55, roll: (sail * Math.PI) / 2 }, () => {
        builder.box(palette.woodDark, 0.1, 3, 0.1);
        builder.box(sail % 2 ? palette.gold : palette.cloud, 0.75, 2.2, 0.04, { x: 0.42, y: 0.75 });
      });
    }
    this.add(builder.build());
    this.position.set(MILL.x, MILL.y + 3.9, MILL.z);
    this.rotation.y = MILL.turn;
  }

  animate(seconds: number): void {
    this.rotation.z = 0.4 + seconds * 0.6;
  }
}
