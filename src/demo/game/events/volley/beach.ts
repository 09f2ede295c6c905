import { palette } from '../../../shell/palette.js';
import { addTower } from '../../../shell/scenery/buildings.js';
import { polar } from '../../../shell/scenery/ground.js';
import { around, MeshBuilder, type Place } from '../../../shell/scenery/MeshBuilder.js';
import { addRock } from '../../../shell/scenery/nature.js';
import type { SceneryMesh } from '../../../shell/scenery/SceneryMesh.js';
import { addOnlooker } from '../../arena/addStand.js';
import { ISLAND_RADIUS } from '../../arena/Island.js';
import { ARENA_RADIUS } from '../../rules/arena.js';

const TURN = 2 * Math.PI;
const SEGMENTS = 72;
/** Each band's outer radius and colour: dry sand, wet sand, foam, and ever deeper water. */
const BANDS: readonly (readonly [number, string])[] = [
  ...[1.5, 3, 4.4, 5.8, 7.2, 8.4].map((radius, i) => [radius, i % 2 ? '#f3dca6' : '#f7e3b2'] as const),
  [9.7, '#f7e3b2'],
  [10.3, '#dcc08c'],
  [10.6, '#ffffff'],
  [11.7, '#7fe3dc'],
  [11.82, '#d9fbf6'],
  [13.6, '#45cbd8'],
  [16.5, '#2fb0dc'],
  [ISLAND_RADIUS - 0.2, '#2c94d8'],
];

/** A sandbank in a lagoon. */
export function createSandFloor(): SceneryMesh {
  const builder = new MeshBuilder(6);
  const edge = (band: number, segment: number) => {
    const angle = (segment * TURN) / SEGMENTS;
    const radius = BANDS[band]?.[0] ?? 0;
    // The shore wanders, and bulges north to hold the catapults.
    const wander =
      0.035 * Math.sin(angle * 7 + radius * 0.6) + 0.2 * Math.max(0, -Math.cos(angle)) * Number(radius > 9);
    return polar(angle, band === BANDS.length - 1 ? radius : radius * (1 + wander));
  };
  BANDS.forEach(([, color], band) => {
    for (let i = 0; i < SEGMENTS; i++) {
      builder.polygon(builder.vary(color, 0.012), [
        edge(band, i),
        edge(band, i + 1),
        edge(band - 1, i + 1),
        edge(band - 1, i),
      ]);
    }
  });
  for (let i = 0; i < 46; i++) {
    const place = { ...around(i * 2.4, 9.5 * builder.random() ** 0.4), turn: i };
    if (i % 4 === 0) addStarfish(builder, place);
    else builder.cone(i % 2 ? palette.cloud : '#ffc9b8', 0.1, 0.05, { ...place, scale: [1, 1, 0.75] }, 6);
  }
  return builder.build();
}

/** A rope of floats, palms, parasols, bathers and a lighthouse. */
export function addSeaside(builder: MeshBuilder): void {
  for (let i = 0; i < 96; i++) {
    const place = around((i * TURN) / 96, ARENA_RADIUS + 0.15);
    if (i % 4 === 0) builder.cylinder(palette.wood, 0.1, 0.62, place, 6);
    else builder.ball(i % 2 ? palette.red : palette.cloud, 0.12, { ...place, y: i % 2 ? 0.36 : 0.28 }, 0);
    builder.box(palette.cream, 0.6, 0.04, 0.04, {
      ...place,
      y: [0.45, 0.34, 0.27, 0.34][i % 4],
      roll: [0, 0.18, 0, -0.18][i % 4],
    });
  }
  for (const side of [-1, 1]) {
    for (const angle of [3.02, 2.55, 2.02, 1.55, 1.1])
      addPalm(builder, around(side * angle, angle > 2 ? 11 : 9.5));
    for (const angle of [2.55, 1.8, 1.32])
      addParasol(builder, around(side * angle, 9.5), side < 0 ? palette.red : palette.blue);
    for (const angle of [3.1, 3.02, 2.63, 2.48, 1.88, 1.72, 1.4, 1.25])
      addOnlooker(builder, around(side * angle, 9.2));
    for (const angle of [0.3, 0.8, 1.7, 2.4])
      addRock(builder, { ...around(side * angle, builder.between(12, 15)), scale: 1.6 });
  }
  builder.at(around(2.75, 17), () => {
    addRock(builder, { scale: 4.2 });
    addTower(builder, { y: 1, scale: 0.85 }, 6);
    for (const y of [2, 3.6]) builder.cylinder(palette.red, 1.1, 0.7, { y }, 10);
  });
}

function addStarfish(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    for (let arm = 0; arm < 5; arm++) {
      builder.cone(
        '#ff9a76',
        0.06,
        0.22,
        { y: 0.01, turn: (arm * TURN) / 5, tilt: Math.PI / 2, scale: [1, 1, 0.5] },
        4,
      );
    }
  });
}

function addPalm(builder: MeshBuilder, place: Place): void {
  const lean = (height: number) => ({ y: height, z: -0.06 * height ** 2 });
  builder.at({ ...place, scale: builder.between(0.9, 1.2) }, () => {
    for (let i = 0; i < 7; i++)
      builder.cylinder(
        builder.vary(palette.wood),
        [0.15, 0.21],
        0.55,
        { ...lean(i / 2), tilt: -i * 0.06 },
        6,
      );
    builder.at(lean(3.5), () => {
      for (let leaf = 0; leaf < 8; leaf++) {
        builder.at({ turn: (leaf * TURN) / 8, tilt: builder.between(-0.25, 0.2) }, () =>
          builder.polygon(
            builder.vary(leaf % 2 ? palette.leaf : palette.grassLight),
            [
              [0, 0.4, 0.9],
              [0, 0, 0],
              [0.36, 0.2, 0.9],
              [0, -0.35, 2],
              [-0.36, 0.2, 0.9],
              [0, 0, 0],
            ],
            ([, , out]) => out * 0.04,
          ),
        );
      }
      for (let nut = 0; nut < 3; nut++)
        builder.ball(palette.woodDark, 0.15, { ...around(nut * 2.1, 0.2), y: -0.12 }, 0);
    });
  });
}

function addParasol(builder: MeshBuilder, place: Place, color: string): void {
  builder.at({ ...place, tilt: -0.15 }, () => {
    builder.cylinder(palette.cream, 0.035, 1.8, {}, 5);
    builder.cone([color, palette.cream], 1, 0.42, { y: 1.55 }, 10);
  });
}
