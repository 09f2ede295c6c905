import { palette } from '../../shell/palette.js';
import { addBarrel, addTarget, addTent } from '../../shell/scenery/buildings.js';
import { around, type MeshBuilder } from '../../shell/scenery/MeshBuilder.js';
import { addBush, addPine, addRock, addTree } from '../../shell/scenery/nature.js';
import { pick } from '../../shell/seededRandom.js';
import { addCastle } from './addCastle.js';
import { addFence } from './addFence.js';
import { addStand } from './addStand.js';

/** The castle, the stands and the woods. The south is kept low, since the camera looks over it. */
export function addTourneyGround(builder: MeshBuilder): void {
  addFence(builder);
  addCastle(builder, { z: -14.2 });
  for (const side of [-1, 1]) addSide(builder, side);
  addWoods(builder, [palette.leaf, palette.leafLight, palette.blossom]);
}

function addSide(builder: MeshBuilder, side: number): void {
  const [first, second] = side < 0 ? [palette.red, palette.blue] : [palette.teal, palette.red];
  [2.62, 2.12, 1.62].forEach((angle, index) =>
    addStand(builder, around(side * angle, 10), index % 2 ? second : first),
  );
  addTent(builder, around(side * 1.1, 11.7), second);
  addTent(builder, { ...around(side * 0.82, 13.6), scale: 0.85 }, palette.gold);
  addTarget(builder, { ...around(side * 0.74, 10.3), turn: -side * 0.4 });
  addBarrel(builder, around(side * 1.31, 9.9));
  addBarrel(builder, { ...around(side * 0.89, 9.9), scale: 0.85 });
  addBush(builder, around(side * 2.93, 10.2));
  addBush(builder, { ...around(side * 2.93, 11.6), scale: 1.2 });
  for (const angle of [0.1, 0.33, 0.56]) {
    addBush(builder, around(side * angle + builder.between(-0.05, 0.05), builder.between(10, 11)));
    addRock(builder, {
      ...around(side * (angle + 0.1), builder.between(11.4, 13.5)),
      scale: builder.between(0.6, 1.2),
    });
    addBush(builder, { ...around(side * angle, builder.between(13.5, 18)), scale: 1.5 });
  }
}

/** Pines, and trees with these leaves, round the island's edge. */
export function addWoods(builder: MeshBuilder, leaves: readonly string[]): void {
  for (let i = 0; i < 36; i++) {
    const angle = (i % 2 ? 1 : -1) * (0.68 + (i / 36) * 1.85);
    const place = {
      ...around(angle, i % 4 < 2 ? builder.between(15.5, 17) : builder.between(18, 19.5)),
      scale: builder.between(1, 1.45),
    };
    if (i % 3 === 0) addTree(builder, place, pick(builder.random, leaves));
    else addPine(builder, place);
  }
}
