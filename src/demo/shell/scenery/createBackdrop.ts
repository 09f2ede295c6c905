import { Group } from 'three';
import { palette } from '../palette.js';
import { addTower } from './buildings.js';
import { around, MeshBuilder } from './MeshBuilder.js';
import { addCloud, addIsland, addPine, addTree } from './nature.js';
import type { SceneryMesh } from './SceneryMesh.js';

/** Clouds and far islands, all round the origin and at least `nearest` metres from it. */
export function createBackdrop(nearest = 26): Group {
  const clouds = new MeshBuilder(3);
  for (let i = 0; i < 22; i++) {
    const high = i % 2 === 0;
    const { x, z, turn } = around(
      i * 2.4,
      high ? nearest + clouds.between(35, 60) : nearest + clouds.between(0, 14),
    );
    const y = high ? clouds.between(3, 20) : clouds.between(-9, -4);
    addCloud(clouds, { x, y, z, turn, scale: clouds.between(1.6, 2.8) });
  }

  const islands = new MeshBuilder(5);
  for (let i = 0; i < 7; i++) {
    const place = {
      ...around(2.62 + i * 0.98, nearest + islands.between(28, 42)),
      y: islands.between(5, 11),
    };
    islands.at(place, () => {
      addIsland(islands, 4);
      if (i % 2) addTower(islands, { scale: 0.75 }, 4, palette.blue);
      else addTree(islands, {}, palette.blossom);
      addPine(islands, { x: 2.3, z: -0.5, scale: 0.8 });
      addPine(islands, { x: -2.4, z: 0.6, scale: 0.6 });
    });
  }
  return new Group().add(buildClouds(clouds), islands.build());
}

/** Clouds glow, so that their undersides are not dark. */
export function buildClouds(builder: MeshBuilder): SceneryMesh {
  const mesh = builder.build();
  mesh.material.color.setScalar(0.45);
  mesh.material.emissive.set('#dcdde8');
  return mesh;
}
