import { Group } from 'three';
import { palette } from '../../shell/palette.js';
import { bakeShade } from '../../shell/scenery/bakeShade.js';
import { addBarrel, addTarget, addTent } from '../../shell/scenery/buildings.js';
import { createBackdrop } from '../../shell/scenery/createBackdrop.js';
import { around, Kit } from '../../shell/scenery/Kit.js';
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
    const kit = new Kit(11);
    addIsland(kit, ISLAND_RADIUS, { y: -0.03 });
    addFence(kit);
    addCastle(kit, { z: -14.2 });
    for (const side of [-1, 1]) addSide(kit, side);
    addWoods(kit);
    this.props = kit.build();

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

function addSide(kit: Kit, side: number): void {
  const [first, second] = side < 0 ? [palette.red, palette.blue] : [palette.teal, palette.red];
  [2.62, 2.12, 1.62].forEach((angle, index) =>
    addStand(kit, around(side * angle, 10), index % 2 ? second : first),
  );
  addTent(kit, around(side * 1.1, 11.7), second);
  addTent(kit, { ...around(side * 0.82, 13.6), scale: 0.85 }, palette.gold);
  addTarget(kit, { ...around(side * 0.74, 10.3), turn: -side * 0.4 });
  addBarrel(kit, around(side * 1.31, 9.9));
  addBarrel(kit, { ...around(side * 0.89, 9.9), scale: 0.85 });
  addBush(kit, around(side * 2.93, 10.2));
  addBush(kit, { ...around(side * 2.93, 11.6), scale: 1.2 });
  for (const angle of [0.1, 0.33, 0.56]) {
    addBush(kit, around(side * angle + kit.between(-0.05, 0.05), kit.between(10, 11)));
    addRock(kit, { ...around(side * (angle + 0.1), kit.between(11.4, 13.5)), scale: kit.between(0.6, 1.2) });
    addBush(kit, { ...around(side * angle, kit.between(13.5, 18)), scale: 1.5 });
  }
}

function addWoods(kit: Kit): void {
  const leaves = [palette.leaf, palette.leafLight, palette.blossom];
  for (let i = 0; i < 36; i++) {
    const angle = (i % 2 ? 1 : -1) * (0.68 + (i / 36) * 1.85);
    const place = {
      ...around(angle, i % 4 < 2 ? kit.between(15.5, 17) : kit.between(18, 19.5)),
      scale: kit.between(1, 1.45),
    };
    if (i % 3 === 0) addTree(kit, place, pick(kit.random, leaves));
    else addPine(kit, place);
  }
}
