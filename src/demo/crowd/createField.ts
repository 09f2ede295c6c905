import { Group } from 'three';
import { palette } from '../shell/palette.js';
import { addTent, addTower } from '../shell/scenery/buildings.js';
import { addFlag } from '../shell/scenery/cloth.js';
import { createBackdrop } from '../shell/scenery/createBackdrop.js';
import { addRing } from '../shell/scenery/ground.js';
import { around, MeshBuilder } from '../shell/scenery/MeshBuilder.js';
import { addIsland, addPine, addTree } from '../shell/scenery/nature.js';
import { pick } from '../shell/seededRandom.js';

const TURN = 2 * Math.PI;
/** Metres of camp and woods beyond the fence. */
const MARGIN = 13;
const COLORS = [palette.red, palette.blue, palette.gold, palette.teal];

/** A mown, fenced field of that radius, with a camp around it, on a floating island. */
export function createField(radius: number): Group {
  const ground = new MeshBuilder(2);
  addLawn(ground, radius);
  const lawn = ground.build();
  lawn.receiveShadow = true;
  lawn.renderOrder = -1;

  const builder = new MeshBuilder(4);
  addIsland(builder, radius + MARGIN, { y: -0.08 });
  addFence(builder, radius);
  addCamp(builder, radius);
  return new Group().add(lawn, builder.build(), createBackdrop(radius + MARGIN + 5));
}

function addLawn(builder: MeshBuilder, radius: number): void {
  const pieces = 96;
  for (let inner = 0; inner <= radius; inner += 2) {
    const squares = 12 * 2 ** Math.floor(Math.log2(inner / 4 + 1));
    addRing(builder, inner, inner + 2, pieces, (piece) => {
      if (inner >= radius - 1) return palette.sand;
      return (inner / 2 + Math.floor((piece / pieces) * squares)) % 2 ? palette.grass : palette.grassLight;
    });
  }
}

function addFence(builder: MeshBuilder, radius: number): void {
  const panels = 4 * Math.round(radius * 0.7);
  const width = ((radius + 0.3) * TURN) / panels;
  for (let i = 0; i < panels; i++) {
    builder.at(around((i * TURN) / panels, radius + 0.3), () => {
      builder.box(i % 2 ? palette.cream : COLORS[(i / 2) % 2], width, 0.6, 0.1);
      builder.box(palette.woodDark, 0.22, 0.85, 0.22, { x: width / 2 });
      if (i % 4 === 0) addFlag(builder, { x: width / 2, y: 0.8, scale: 1.3 }, COLORS[(i / 4) % 4], 2);
    });
  }
}

function addCamp(builder: MeshBuilder, radius: number): void {
  const plots = 4 * Math.round(Math.sqrt(radius) * 1.4);
  for (let i = 0; i < plots; i++) {
    const place = around((i * TURN) / plots, radius + 5.5);
    if (i % 4 === 0) addTower(builder, { ...place, scale: 1.2 }, 5, COLORS[(i / 4) % 2]);
    else addTent(builder, { ...place, scale: builder.between(1.1, 1.4) }, pick(builder.random, COLORS));
    for (const share of [0.3, 0.7]) {
      const wood = {
        ...around(((i + share) * TURN) / plots, radius + builder.between(8.5, 11)),
        scale: builder.between(1.3, 1.9),
      };
      if (builder.random() < 0.6) addPine(builder, wood);
      else addTree(builder, wood, pick(builder.random, [palette.leaf, palette.leafLight, palette.blossom]));
    }
  }
}
