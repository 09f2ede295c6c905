import { palette } from '../../shell/palette.js';
import { addArch, addTower, addWall } from '../../shell/scenery/buildings.js';
import { addBanner } from '../../shell/scenery/cloth.js';
import type { Kit, Place } from '../../shell/scenery/Kit.js';
import { addOnlooker } from './addStand.js';

/** A gatehouse, walls and a keep, facing +z. */
export function addCastle(kit: Kit, place: Place): void {
  kit.at(place, () => {
    addWall(kit, {}, 4, 3.7);
    addArch(kit, palette.stoneDark, 2.5, 2.9, { z: 0.52 });
    addArch(kit, palette.woodDark, 2, 2.6, { z: 0.58 });
    for (let plank = -2; plank <= 2; plank++) {
      kit.box(kit.vary(palette.wood), 0.33, 2.5 - plank * plank * 0.14, 0.05, { x: plank * 0.37, z: 0.68 });
    }
    for (const y of [0.45, 1.5]) kit.box(palette.ink, 1.9, 0.1, 0.05, { y, z: 0.72 });
    for (const side of [-1, 1]) {
      addTower(kit, { x: side * 2.8, z: 0.2 }, 4.6);
      addBanner(kit, { x: side * 2.8, y: 2.65, z: 1.55 }, palette.blue);
      addWall(kit, { x: side * 6.1, z: -1, turn: side * 0.25 }, 5, 3.2);
      addTower(kit, { x: side * 8.8, z: -1.7, scale: 0.9 }, 4.6, palette.blue);
      addOnlooker(kit, { x: side * 0.5, y: 3.85, scale: 1.2 });
    }
    kit.box(palette.stone, 5, 5.2, 3, { z: -4 });
    addTower(kit, { x: 0.3, z: -3.4, scale: 1.2 }, 6.2, palette.blue);
    addTower(kit, { x: -4.6, z: -4.2, scale: 0.8 }, 7.5);
    for (let step = 0; step < 4; step++) {
      kit.box(kit.vary(palette.sand), 2.2, 0.03, 1.15, { z: 1.3 + step * 1.25 });
    }
  });
}
