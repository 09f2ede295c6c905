import { palette } from '../../shell/palette.js';
import { addArch, addTower, addWall } from '../../shell/scenery/buildings.js';
import { addBanner } from '../../shell/scenery/cloth.js';
import type { MeshBuilder, Place } from '../../shell/scenery/MeshBuilder.js';
import { addOnlooker } from './addStand.js';

/** A gatehouse, walls and a keep, facing +z. */
export function addCastle(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    addWall(builder, {}, 4, 3.7);
    addArch(builder, palette.stoneDark, 2.5, 2.9, { z: 0.52 });
    addArch(builder, palette.woodDark, 2, 2.6, { z: 0.58 });
    for (let plank = -2; plank <= 2; plank++) {
      builder.box(builder.vary(palette.wood), 0.33, 2.5 - plank * plank * 0.14, 0.05, {
        x: plank * 0.37,
        z: 0.68,
      });
    }
    for (const y of [0.45, 1.5]) builder.box(palette.ink, 1.9, 0.1, 0.05, { y, z: 0.72 });
    for (const side of [-1, 1]) {
      addTower(builder, { x: side * 2.8, z: 0.2 }, 4.6);
      addBanner(builder, { x: side * 2.8, y: 2.65, z: 1.55 }, palette.blue);
      addWall(builder, { x: side * 6.1, z: -1, turn: side * 0.25 }, 5, 3.2);
      addTower(builder, { x: side * 8.8, z: -1.7, scale: 0.9 }, 4.6, palette.blue);
      addOnlooker(builder, { x: side * 0.5, y: 3.85, scale: 1.2 });
    }
    builder.box(palette.stone, 5, 5.2, 3, { z: -4 });
    addTower(builder, { x: 0.3, z: -3.4, scale: 1.2 }, 6.2, palette.blue);
    addTower(builder, { x: -4.6, z: -4.2, scale: 0.8 }, 7.5);
    for (let step = 0; step < 4; step++) {
      builder.box(builder.vary(palette.sand), 2.2, 0.03, 1.15, { z: 1.3 + step * 1.25 });
    }
  });
}
