import { palette } from '../palette.js';
import { pick } from '../seededRandom.js';
import { around, type Kit, type Place } from './Kit.js';

const TURN = 2 * Math.PI;
const PETALS = [palette.cream, palette.cream, palette.blossom, palette.gold];

/** About 4 m tall. */
export function addTree(kit: Kit, place: Place, leaves: string = palette.leaf): void {
  kit.at({ turn: kit.between(0, TURN), ...place }, () => {
    kit.cylinder(palette.woodDark, [0.3, 0.17], 2, { roll: kit.between(-0.08, 0.08) }, 6);
    kit.ball(kit.vary(leaves), 1.25, { y: 2.8, scale: [1, 0.9, 1] });
    for (let i = 0; i < 3; i++) {
      const size = kit.between(0.7, 0.9);
      kit.ball(kit.vary(leaves, 0.16), size, { ...around((i * TURN) / 3, 0.95), y: kit.between(1.9, 2.5) });
    }
  });
}

/** About 4 m tall. */
export function addPine(kit: Kit, place: Place): void {
  kit.at(place, () => {
    kit.cylinder(palette.woodDark, 0.2, 0.8, {}, 5);
    const color = kit.vary(palette.pine, 0.2);
    for (let tier = 0; tier < 3; tier++) {
      kit.cone(
        color,
        1.3 - tier * 0.32,
        1.7 - tier * 0.1,
        { y: 0.6 + tier * 0.95, turn: kit.between(0, 1) },
        7,
      );
    }
  });
}

export function addBush(kit: Kit, place: Place): void {
  kit.at({ turn: kit.between(0, TURN), ...place }, () => {
    const color = pick(kit.random, [palette.leaf, palette.leafLight]);
    kit.ball(kit.vary(color), 0.55, { y: 0.3, scale: [1, 0.85, 1] });
    kit.ball(kit.vary(color, 0.15), 0.4, { x: 0.55, y: 0.2 }, 0);
    kit.ball(kit.vary(color, 0.15), 0.36, { x: -0.45, y: 0.18, z: 0.25 }, 0);
  });
}

export function addRock(kit: Kit, place: Place): void {
  kit.at({ turn: kit.between(0, TURN), ...place }, () => {
    kit.ball(kit.vary(palette.stone), 0.5, { y: 0.12, tilt: kit.between(0, 1), scale: [1.2, 0.8, 0.9] }, 0);
    kit.ball(kit.vary(palette.stoneDark), 0.24, { x: 0.6, y: 0.06, z: 0.25 }, 0);
  });
}

/** A few blades of grass. */
export function addTuft(kit: Kit, place: Place): void {
  kit.at({ turn: kit.between(0, TURN), ...place }, () => {
    for (const lean of [-0.5, 0, 0.5]) {
      const blade = { x: -lean * 0.08, roll: lean, tilt: kit.between(-0.3, 0.3) };
      kit.cone(kit.vary('#b4e67a'), 0.045, kit.between(0.12, 0.2), blade, 3);
    }
  });
}

/** A low patch of one kind, about half a metre across. */
export function addFlowers(kit: Kit, place: Place): void {
  const color = pick(kit.random, PETALS);
  kit.at(place, () => {
    for (let i = 0; i < 3; i++) {
      kit.at({ ...around(i * 2.1 + kit.random(), kit.between(0.1, 0.3)), y: kit.between(0.03, 0.07) }, () => {
        for (let petal = 0; petal < 5; petal++) {
          kit.at({ turn: (petal * TURN) / 5 }, () =>
            kit.polygon(color, [
              [0, 0, 0],
              [-0.03, 0.01, 0.055],
              [0, 0.015, 0.08],
              [0.03, 0.01, 0.055],
            ]),
          );
        }
        kit.cone(palette.orange, 0.028, 0.03, { y: 0.005 }, 4);
      });
    }
  });
}

/** About 6 m long. Build clouds in a kit of their own, and give its material some `emissive`. */
export function addCloud(kit: Kit, place: Place): void {
  kit.at(place, () => {
    for (let i = -2; i <= 2; i++) {
      const size = kit.between(1.2, 1.6) - Math.abs(i) * 0.32;
      kit.ball(palette.cloud, size, {
        x: i * 1.15,
        y: size * 0.4,
        z: kit.between(-0.5, 0.5),
        scale: [1.15, 0.8, 1],
      });
    }
  });
}

/** The rock under a floating island. Its grass, at y = -0.02, leaves room for a floor at 0. */
export function addIsland(kit: Kit, radius: number, place: Place = {}): void {
  const sides = Math.round(8 + radius);
  kit.at(place, () => {
    kit.cylinder(palette.grass, [radius * 1.02, radius], 0.45, { y: -0.47 }, sides);
    kit.cylinder(
      palette.earth,
      [radius * 0.86, radius * 0.99],
      radius * 0.2,
      { y: -0.45 - radius * 0.2 },
      sides,
    );
    for (let i = 0; i < 7; i++) {
      const [distance, width] = i === 0 ? [0, 0.7] : [0.5, 0.36];
      const spike = { ...around(i * 1.05, radius * distance), y: -0.4 - radius * 0.2, tilt: Math.PI };
      kit.cone(
        kit.vary(palette.stoneDark, 0.15),
        radius * width,
        radius * width * kit.between(1.1, 1.7),
        spike,
        6,
      );
    }
  });
}
