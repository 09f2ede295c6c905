import { palette } from '../../../shell/palette.js';
import { addArch, addBarrel, addTower, addWall } from '../../../shell/scenery/buildings.js';
import { addBanner } from '../../../shell/scenery/cloth.js';
import { addRing } from '../../../shell/scenery/ground.js';
import { around, MeshBuilder, type Place } from '../../../shell/scenery/MeshBuilder.js';
import type { SceneryMesh } from '../../../shell/scenery/SceneryMesh.js';
import { addOnlooker } from '../../arena/addStand.js';
import { addWoods } from '../../arena/addTourneyGround.js';
import { addPaving } from '../../arena/createFloor.js';
import { ISLAND_RADIUS } from '../../arena/Island.js';
import { ARENA_RADIUS } from '../../rules/arena.js';

const IRON = '#4a4560';
const AUTUMN = ['#f08a3c', '#e35d3a', '#f4b73f'];

/** Rings of grey flagstones, a striped kerb, and fallen leaves. */
export function createFlagstones(): SceneryMesh {
  const builder = new MeshBuilder(8);
  addRing(builder, 0, 12, 48, () => '#7d7890');
  addRing(builder, 12, ISLAND_RADIUS - 0.2, 48, () => builder.vary('#b5a85a', 0.05));
  builder.at({ y: 0.01 }, () => addRing(builder, 0, 0.76, 16, () => '#b9b3c4'));
  for (let row = 1; row < 15; row++) {
    const [inner, stones] = [row * 0.8, Math.round(5 + row * 4.2)];
    let stone = 0;
    const paint = () => (row === 10 ? [palette.gold, IRON][stone++ % 2] : builder.vary('#b4afc2', 0.13));
    builder.at({ turn: row }, () =>
      addPaving(builder, inner, inner + (row === 10 ? 0.78 : 0.8), row === 10 ? 64 : stones, paint),
    );
  }
  for (let i = 0; i < 90; i++) {
    const leaf = { ...around(i * 2.4, 12 * builder.random() ** 0.3), y: 0.012, turn: i };
    builder.cylinder(AUTUMN[i % 3], 0.1, 0.012, { ...leaf, scale: [1, 1, 0.55] }, 4);
  }
  return builder.build();
}

/** A walled yard stacked with kegs, where the onlookers keep to the battlements. */
export function addMagazine(builder: MeshBuilder): void {
  for (let bag = 0; bag < 150; bag++) {
    const place = {
      ...around((bag * Math.PI) / 37.5 + (bag < 75 ? 0 : 0.04), ARENA_RADIUS + 0.4),
      y: bag < 75 ? 0.13 : 0.38,
    };
    builder.ball(builder.vary('#d9bd8c', 0.1), 0.3, { ...place, scale: [1.4, 0.6, 0.95] });
  }
  for (let piece = -3; piece <= 3; piece++) {
    builder.at(around(Math.PI + piece * 0.42, 12), () => {
      addWall(builder, {}, 5.3, 2.8);
      for (const x of [-1.4, -0.45, 0.45, 1.4]) addOnlooker(builder, { x, y: 2.85, scale: 1.15 });
      if (piece === 0) addArch(builder, IRON, 2, 2.3, { z: 0.55 });
      else addBanner(builder, { y: 2.4, z: 0.62 }, palette.red);
    });
  }
  for (const side of [-1, 1]) {
    for (const angle of [2.93, 2.09, 1.62]) addTower(builder, around(side * angle, 12.4), 4.2, IRON);
    for (const angle of [2.85, 2.3, 1.75, 1.25, 0.65]) addKegs(builder, around(side * angle, 10.1));
    for (const angle of [2.58, 2.02, 1.5]) addCannon(builder, around(side * angle, 10.3));
    for (const angle of [0.2, 0.42, 0.95])
      addCrate(builder, { ...around(side * angle, 10.2), turn: angle * 5 });
  }
  addWoods(builder, AUTUMN);
}

function addKegs(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    for (const [x, y] of [
      [-0.38, 0],
      [0.38, 0],
      [0, 0.8],
    ]) {
      addBarrel(builder, { x, y });
      builder.cylinder(palette.red, 0.385, 0.22, { x, y: y + 0.29 }, 10);
    }
  });
}

function addCannon(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    builder.box(palette.woodDark, 0.6, 0.4, 1.1, { y: 0.15 });
    builder.ball(IRON, 0.33, { y: 0.65, z: -0.35 });
    builder.at({ y: 0.65, z: -0.35, tilt: 1 }, () => {
      builder.cylinder(IRON, [0.32, 0.22], 1.3, {}, 10);
      builder.cylinder(palette.gold, 0.27, 0.1, { y: 1.18 }, 10);
    });
    for (const side of [-1, 1])
      builder.cylinder(palette.wood, 0.4, 0.12, { x: side * 0.32, y: 0.4, roll: (-side * Math.PI) / 2 }, 10);
  });
}

function addCrate(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    builder.box(builder.vary(palette.wood), 0.8, 0.7, 0.8);
    for (const x of [-0.3, 0.3]) builder.box(palette.woodDark, 0.12, 0.73, 0.84, { x });
  });
}
