import { Group } from 'three';
import { palette } from '../../shell/palette.js';
import { bakeShade } from '../../shell/scenery/bakeShade.js';
import { addBarrel, addTarget, addTent } from '../../shell/scenery/buildings.js';
import { createBackdrop } from '../../shell/scenery/createBackdrop.js';
import { around, MeshBuilder } from '../../shell/scenery/MeshBuilder.js';
import { addBush, addIsland, addPine, addRock, addTree } from '../../shell/scenery/nature.js';
import type { SceneryMesh } from '../../shell/scenery/SceneryMesh.js';
import { pick } from '../../shell/seededRandom.js';
import { addCastle } from './addCastle.js';
import { addFence } from './addFence.js';
import { addStand } from './addStand.js';
import { createFloor, ISLAND_RADIUS } from './createFloor.js';

/** The tournament ground on its floating island. The south is kept low, since the camera looks over it. */
export class Arena extends Group {
  private readonly props: SceneryMesh;

  constructor() {
    super();
    const builder = new MeshBuilder(11);
    addIsland(builder, ISLAND_RADIUS, { y: -0.03 });
    addFence(builder);
    addCastle(builder, { z: -14.2 });
    for (const side of [-1, 1]) addSide(builder, side);
    addWoods(builder);
    this.props = builder.build();

    const floor = createFloor();
    floor.receiveShadow = true;
    // First, so that the island under it is never shaded.
    floor.renderOrder = -1;
    bakeShade(floor, this.props.geometry, ISLAND_RADIUS);
    this.add(this.props, floor, createBackdrop(ISLAND_RADIUS + 5));
  }

  /** `excitement`, from 0 to 1, is the onlookers'. */
  animate(seconds: number, excitement: number): void {
    this.props.animate(seconds, excitement);
  }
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

function addWoods(builder: MeshBuilder): void {
  const leaves = [palette.leaf, palette.leafLight, palette.blossom];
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
