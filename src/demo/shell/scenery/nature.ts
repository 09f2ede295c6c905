import { palette } from '../palette.js';
import { pick } from '../seededRandom.js';
import { around, type MeshBuilder, type Place } from './MeshBuilder.js';

const TURN = 2 * Math.PI;
const PETALS = [palette.cream, palette.cream, palette.blossom, palette.gold];

/** About 4 m tall. */
export function addTree(builder: MeshBuilder, place: Place, leaves: string = palette.leaf): void {
  builder.at({ turn: builder.between(0, TURN), ...place }, () => {
    builder.cylinder(palette.woodDark, [0.3, 0.17], 2, { roll: builder.between(-0.08, 0.08) }, 6);
    builder.ball(builder.vary(leaves), 1.25, { y: 2.8, scale: [1, 0.9, 1] });
    for (let i = 0; i < 3; i++) {
      const size = builder.between(0.7, 0.9);
      builder.ball(builder.vary(leaves, 0.16), size, {
        ...around((i * TURN) / 3, 0.95),
        y: builder.between(1.9, 2.5),
      });
    }
  });
}

/** About 4 m tall. */
export function addPine(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    builder.cylinder(palette.woodDark, 0.2, 0.8, {}, 5);
    const color = builder.vary(palette.pine, 0.2);
    for (let tier = 0; tier < 3; tier++) {
      builder.cone(
        color,
        1.3 - tier * 0.32,
        1.7 - tier * 0.1,
        { y: 0.6 + tier * 0.95, turn: builder.between(0, 1) },
        7,
      );
    }
  });
}

export function addBush(builder: MeshBuilder, place: Place): void {
  builder.at({ turn: builder.between(0, TURN), ...place }, () => {
    const color = pick(builder.random, [palette.leaf, palette.leafLight]);
    builder.ball(builder.vary(color), 0.55, { y: 0.3, scale: [1, 0.85, 1] });
    builder.ball(builder.vary(color, 0.15), 0.4, { x: 0.55, y: 0.2 }, 0);
    builder.ball(builder.vary(color, 0.15), 0.36, { x: -0.45, y: 0.18, z: 0.25 }, 0);
  });
}

export function addRock(builder: MeshBuilder, place: Place): void {
  builder.at({ turn: builder.between(0, TURN), ...place }, () => {
    builder.ball(
      builder.vary(palette.stone),
      0.5,
      { y: 0.12, tilt: builder.between(0, 1), scale: [1.2, 0.8, 0.9] },
      0,
    );
    builder.ball(builder.vary(palette.stoneDark), 0.24, { x: 0.6, y: 0.06, z: 0.25 }, 0);
  });
}

/** A few blades of grass. */
export function addTuft(builder: MeshBuilder, place: Place): void {
  builder.at({ turn: builder.between(0, TURN), ...place }, () => {
    for (const lean of [-0.5, 0, 0.5]) {
      const blade = { x: -lean * 0.08, roll: lean, tilt: builder.between(-0.3, 0.3) };
      builder.cone(builder.vary('#b4e67a'), 0.045, builder.between(0.12, 0.2), blade, 3);
    }
  });
}

/** A low patch of one kind, about half a metre across. */
export function addFlowers(builder: MeshBuilder, place: Place): void {
  const color = pick(builder.random, PETALS);
  builder.at(place, () => {
    for (let i = 0; i < 3; i++) {
      builder.at(
        { ...around(i * 2.1 + builder.random(), builder.between(0.1, 0.3)), y: builder.between(0.03, 0.07) },
        () => {
          for (let petal = 0; petal < 5; petal++) {
            builder.at({ turn: (petal * TURN) / 5 }, () =>
              builder.polygon(color, [
                [0, 0, 0],
                [-0.03, 0.01, 0.055],
                [0, 0.015, 0.08],
                [0.03, 0.01, 0.055],
              ]),
            );
          }
          builder.cone(palette.orange, 0.028, 0.03, { y: 0.005 }, 4);
        },
      );
    }
  });
}

/** About 6 m long. Give clouds a builder of their own, and finish it with `buildClouds`. */
export function addCloud(builder: MeshBuilder, place: Place): void {
  builder.at(place, () => {
    for (let i = -2; i <= 2; i++) {
      const size = builder.between(1.2, 1.6) - Math.abs(i) * 0.32;
      builder.ball(palette.cloud, size, {
        x: i * 1.15,
        y: size * 0.4,
        z: builder.between(-0.5, 0.5),
        scale: [1.15, 0.8, 1],
      });
    }
  });
}

/** The rock under a floating island. Its grass, at y = -0.02, leaves room for a floor at 0. */
export function addIsland(builder: MeshBuilder, radius: number, place: Place = {}): void {
  const sides = Math.round(8 + radius);
  builder.at(place, () => {
    builder.cylinder(palette.grass, [radius * 1.02, radius], 0.45, { y: -0.47 }, sides);
    builder.cylinder(
      palette.earth,
      [radius * 0.86, radius * 0.99],
      radius * 0.2,
      { y: -0.45 - radius * 0.2 },
      sides,
    );
    for (let i = 0; i < 7; i++) {
      const [distance, width] = i === 0 ? [0, 0.7] : [0.5, 0.36];
      const spike = { ...around(i * 1.05, radius * distance), y: -0.4 - radius * 0.2, tilt: Math.PI };
      builder.cone(
        builder.vary(palette.stoneDark, 0.15),
        radius * width,
        radius * width * builder.between(1.1, 1.7),
        spike,
        6,
      );
    }
  });
}
