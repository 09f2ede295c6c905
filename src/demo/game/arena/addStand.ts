import { palette } from '../../shell/palette.js';
import type { MeshBuilder, Place } from '../../shell/scenery/MeshBuilder.js';
import { pick } from '../../shell/seededRandom.js';

const WIDTH = 4.2;
const ROWS = 3;
const [RISE, TREAD] = [0.42, 0.75];
const COATS = [
  palette.red,
  palette.blue,
  palette.gold,
  palette.teal,
  palette.violet,
  palette.orange,
  palette.blossom,
];
const SKINS = ['#ffd9b3', '#f2b98a', '#c98c5e', '#93603f'];

/** Tiers of onlookers under a striped awning, facing +z. */
export function addStand(builder: MeshBuilder, place: Place, color: string): void {
  builder.at(place, () => {
    for (let row = 0; row < ROWS; row++) {
      const [y, z] = [(row + 1) * RISE, -row * TREAD];
      builder.box(palette.woodDark, WIDTH, y - 0.08, TREAD, { z });
      builder.box(builder.vary(palette.wood), WIDTH + 0.1, 0.08, TREAD + 0.06, { y: y - 0.08, z });
      for (let seat = -2; seat <= 2; seat++) {
        const x = seat * 0.76 + builder.between(-0.14, 0.14);
        if (builder.random() > 0.1) addOnlooker(builder, { x, y, z, turn: builder.between(-0.35, 0.35) });
      }
    }
    addAwning(builder, color);
  });
}

function addAwning(builder: MeshBuilder, color: string): void {
  const back = -(ROWS - 0.5) * TREAD;
  const stripes = 9;
  const width = (WIDTH + 0.3) / stripes;
  for (const side of [-1, 1])
    builder.box(palette.woodDark, 0.12, 3.5, 0.12, { x: (side * WIDTH) / 2, z: back });
  for (let stripe = 0; stripe < stripes; stripe++) {
    const x = (stripe - (stripes - 1) / 2) * width;
    const cloth = stripe % 2 ? palette.cream : color;
    builder.box(cloth, width, 2.3, 0.04, { x, y: 1.2, z: back });
    builder.at({ x, y: 3.5, z: back }, () => {
      builder.box(cloth, width, 0.05, 1.3, { y: -0.22, z: 0.55, tilt: 0.36 });
      builder.cylinder(
        cloth,
        width / 2,
        0.03,
        { y: -0.52, z: 1.14, tilt: Math.PI / 2, scale: [1, 1, 0.7] },
        8,
      );
    });
  }
}

/** A peg doll, about 0.9 m tall. */
export function addOnlooker(builder: MeshBuilder, place: Place): void {
  const coat = pick(builder.random, COATS);
  const skin = pick(builder.random, SKINS);
  const hat = pick(builder.random, [...COATS, palette.cream]);
  const build = () => {
    builder.cylinder(coat, [0.23, 0.13], 0.44, {}, 6);
    builder.ball(skin, 0.2, { y: 0.58 });
    for (const side of [-1, 1]) {
      builder.box(palette.ink, 0.04, 0.07, 0.02, { x: side * 0.07, y: 0.55, z: 0.18 });
      builder.cylinder(
        coat,
        0.05,
        0.3,
        { x: side * 0.12, y: 0.33, roll: -side * pick(builder.random, [0.8, 0.9, 2.3]) },
        4,
      );
    }
    const brim = { y: 0.67, z: -0.02, tilt: -0.2 };
    if (builder.random() < 0.45) builder.cone(hat, 0.2, 0.38, brim, 6);
    else builder.cylinder(hat, [0.23, 0.12], 0.14, brim, 6);
  };
  builder.at({ scale: builder.between(0.9, 1.12), ...place }, () => builder.hopping(0.3, build));
}
