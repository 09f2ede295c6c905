import type { ColorRepresentation } from 'three';
import { palette } from '../../shell/palette.js';
import { addRing, polar } from '../../shell/scenery/ground.js';
import { around, MeshBuilder } from '../../shell/scenery/MeshBuilder.js';
import { addFlowers, addTuft } from '../../shell/scenery/nature.js';
import type { SceneryMesh } from '../../shell/scenery/SceneryMesh.js';
import { ARENA_RADIUS } from '../rules/arena.js';
import { ISLAND_RADIUS } from './Island.js';

const TURN = 2 * Math.PI;
const PLAZA_RADIUS = 2.3;
const TRACK_RADIUS = ARENA_RADIUS - 0.9;

/** The ground: a paved sun, a mown lawn, a sand track, and meadow beyond the fence. */
export function createFloor(): SceneryMesh {
  const builder = new MeshBuilder(7);
  addPlaza(builder);
  addLawn(builder);
  addRing(builder, TRACK_RADIUS, ARENA_RADIUS + 0.7, 48, () => builder.vary(palette.sand, 0.025));
  addPaving(builder, TRACK_RADIUS - 0.1, TRACK_RADIUS + 0.14, 72, () => builder.vary(palette.stone, 0.12));
  addRing(builder, ARENA_RADIUS + 0.7, ISLAND_RADIUS - 0.2, 48, () => builder.vary(palette.grassDark, 0.04));
  for (let i = 0; i < 150; i++) {
    const inside = i % 2 === 0;
    const place = around(
      i * 2.4,
      inside ? builder.between(PLAZA_RADIUS + 0.4, TRACK_RADIUS - 0.4) : builder.between(9.5, 13),
    );
    if (i % (inside ? 8 : 3) === 0) addFlowers(builder, { ...place, scale: inside ? 0.9 : 1.5 });
    else addTuft(builder, { ...place, scale: inside ? 0.8 : 1.6 });
  }
  return builder.build();
}

export function addPlaza(builder: MeshBuilder): void {
  addRing(builder, 0, PLAZA_RADIUS, 48, () => '#b9a48c');
  addPaving(builder, 1.42, 1.88, 18, () => builder.vary(palette.sand, 0.09));
  addPaving(builder, 1.88, PLAZA_RADIUS + 0.08, 26, () => builder.vary(palette.stone, 0.12));
  builder.at({ y: 0.005 }, () => addRing(builder, 0, 1.39, 36, () => '#f3e2bd'));
  for (let ray = 0; ray < 12; ray++) {
    const [angle, length] = [(ray * TURN) / 12, ray % 2 ? 1.05 : 1.3];
    const points = [
      polar(angle - 0.24, 0.68, 0.01),
      polar(angle, length, 0.01),
      polar(angle + 0.24, 0.68, 0.01),
    ];
    builder.polygon(ray % 2 ? '#eb9a56' : '#f0b850', points);
  }
  builder.at({ y: 0.01 }, () => addRing(builder, 0, 0.6, 24, () => '#f0b850'));
}

function addLawn(builder: MeshBuilder): void {
  const bands = 5;
  const radiusOf = (band: number) => PLAZA_RADIUS + ((TRACK_RADIUS - PLAZA_RADIUS) * band) / bands;
  for (let band = 0; band < bands; band++) {
    addRing(builder, radiusOf(band), radiusOf(band + 1), 48, (piece) =>
      (band + Math.floor(piece / 2)) % 2 ? palette.grass : palette.grassLight,
    );
  }
}

/** A ring of flagstones with clipped corners and gaps between them. */
export function addPaving(
  builder: MeshBuilder,
  inner: number,
  outer: number,
  stones: number,
  paint: () => ColorRepresentation,
) {
  const [gap, corner] = [0.022, 0.05];
  const half = Math.PI / stones - gap / inner;
  const clipped = half - corner / inner;
  const outline = [
    [-half, inner + gap + corner],
    [-half, outer - gap - corner],
    [-clipped, outer - gap],
    [clipped, outer - gap],
    [half, outer - gap - corner],
    [half, inner + gap + corner],
    [clipped, inner + gap],
    [-clipped, inner + gap],
  ];
  for (let stone = 0; stone < stones; stone++) {
    const middle = (stone * TURN) / stones;
    builder.polygon(
      paint(),
      outline.map(([angle, radius]) => polar(middle + angle, radius, 0.01)),
    );
  }
}
