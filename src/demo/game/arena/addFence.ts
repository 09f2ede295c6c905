import { palette } from '../../shell/palette.js';
import { addBunting, addFlag } from '../../shell/scenery/cloth.js';
import { around, type MeshBuilder, type Point } from '../../shell/scenery/MeshBuilder.js';
import { ARENA_RADIUS } from '../rules/arena.js';

const PANELS = 36;
const STEP = (2 * Math.PI) / PANELS;
const RADIUS = ARENA_RADIUS + 0.16;
const POLE_HEIGHT = 3.1;

/** Painted boards all round. Poles with bunting stand only where they cannot hide play from the camera. */
export function addFence(builder: MeshBuilder): void {
  const width = RADIUS * STEP;
  for (let panel = 0; panel < PANELS; panel++) {
    builder.at(around((panel + 0.5) * STEP, RADIUS), () => {
      builder.box(palette.woodDark, 0.2, 0.72, 0.2);
      builder.cone(palette.gold, 0.17, 0.16, { y: 0.72, turn: Math.PI / 4 }, 4);
    });
    builder.at(around(panel * STEP, RADIUS), () => {
      const color = [palette.red, palette.cream, palette.blue, palette.cream][panel % 4];
      builder.box(color, width, 0.5, 0.07);
      builder.box(palette.wood, width, 0.09, 0.15, { y: 0.5 });
      for (const x of [-0.38, 0, 0.38]) {
        const lozenge = color === palette.cream ? palette.gold : palette.cream;
        builder.box(lozenge, 0.17, 0.17, 0.1, { x: x + 0.06, y: 0.2, roll: Math.PI / 4 });
      }
    });
  }
  for (const side of [-1, 1])
    addPoles(
      builder,
      [7.5, 10.5, 13.5, 16.5].map((panel) => side * panel * STEP),
    );
}

function addPoles(builder: MeshBuilder, angles: number[]): void {
  const tops = angles.map((angle): Point => {
    const { x, z } = around(angle, RADIUS + 0.3);
    return [x, POLE_HEIGHT, z];
  });
  tops.forEach(([x, y, z], index) => {
    for (let band = 0; band < 6; band++) {
      builder.cylinder(band % 2 ? palette.cream : palette.red, 0.08, y / 6, { x, y: (band * y) / 6, z }, 6);
    }
    addFlag(builder, { x, y, z, scale: 0.8 }, index % 2 ? palette.gold : palette.blue, 0.8);
    if (index > 0) addBunting(builder, tops[index - 1], tops[index]);
  });
}
