import type { BufferGeometry } from 'three';
import { inGrip } from '../mesh/grip.js';
import { part, type Paint, type Part } from '../mesh/Part.js';
import { blob, boss, plate, rings, sample, warp, type Profile } from '../mesh/shapes.js';
import type { Point } from '../Skeleton.js';
import { BLUE, GOLD, LEATHER, RED, STEEL, WINE } from './palette.js';

export const GRIP: Point = [-0.71, 0.945, 0];
export const SWORD_LENGTH = 0.9;
export const SHIELD_CENTRE: Point = [0.67, 1.07, 0];

const ofSword = (paint: Paint, shape: BufferGeometry) => part('Sword', paint, inGrip(shape, GRIP));

const blade = plate(
  rings([0.07, 0], [0.032, 0.02], [-0.032, 0.02], [-0.07, 0], [-0.032, -0.02], [0.032, -0.02]),
  rings([0.85, 0.12], [1.12, 0.74], [0, SWORD_LENGTH]),
);
const guard = warp(blob([0.16, 0.036, 0.03], [0, 0, 0.11], 8, 2.6), (vertex) => {
  vertex.z += 1.6 * vertex.x ** 2;
});

const sword: Part[] = [
  ofSword(0xf4f9ff, blade),
  ofSword(GOLD, guard),
  ofSword(RED, blob([0.028, 0.046, 0.028], [0, 0, 0.115], 6)),
  ofSword(WINE, boss(rings([0.026, -0.12], [0.026, 0.1]), { sides: 6 })),
  ofSword(GOLD, blob([0.044, 0.044, 0.044], [0, 0, -0.135], 6)),
];

const RIGHT_HALF = rings([0.09, -0.235], [0.165, -0.14], [0.208, -0.01], [0.215, 0.19], [0.11, 0.205]);
const OUTLINE: Profile = [
  [0, -0.29],
  ...RIGHT_HALF,
  [0, 0.24],
  ...RIGHT_HALF.map(([x, y]) => [-x, y] as const).reverse(),
];
const STAR = sample(10, (t) => {
  const radius = Math.round(t * 10) % 2 ? 0.058 : 0.125;
  return [-Math.sin(t * 2 * Math.PI) * radius, Math.cos(t * 2 * Math.PI) * radius] as const;
}).slice(0, -1);

/** Curves a shape that faces +z, and straps it to the back of the forearm with its top on the thumb's side. */
function ofShield(paint: Paint, shape: BufferGeometry): Part {
  warp(shape, (vertex) => vertex.setZ(vertex.z - 0.9 * vertex.x ** 2));
  return part(
    'Shield',
    paint,
    shape
      .rotateZ(Math.PI)
      .rotateX(-Math.PI / 2)
      .rotateZ(-0.42)
      .translate(...SHIELD_CENTRE),
  );
}

const shield: Part[] = [
  ofShield(LEATHER, plate(OUTLINE, rings([0, -0.01], [0.5, -0.01], [1, -0.01]))),
  ofShield(STEEL, plate(OUTLINE, rings([1, -0.01], [1.02, 0.035], [0.86, 0.042], [0.84, 0.022]))),
  ofShield(BLUE, plate(OUTLINE, rings([0.84, 0.022], [0.45, 0.026], [0, 0.028]))),
  ofShield(GOLD, plate(STAR, rings([1, 0.02], [1, 0.036], [0, 0.07]))),
];

export const swordAndShield: Part[] = [...sword, ...shield];
