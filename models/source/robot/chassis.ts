import type { BufferGeometry } from 'three';
import { inGrip } from '../mesh/grip.js';
import { bend, bothSides, part, type Paint, type Part } from '../mesh/Part.js';
import { blob, boss, lathe, rings, sleeve, tube, warp, type Profile } from '../mesh/shapes.js';
import type { Point } from '../Skeleton.js';

// Orange and teal, against the knight's blue and red.
const ORANGE = 0xff8a24;
const CREAM = 0xfff1d6;
const TEAL = 0x19b3a6;
const RUBBER = 0x39404f;
const CHROME = 0xb4c0cc;
const SCREEN = 0x10222c;

export const GRIP: Point = [-0.98, 1.24, 0];
export const MALLET_LENGTH = 0.72;

const smile = warp(blob([0.056, 0.012, 0.008], [0, 1.502, 0.21], 8), (vertex) => {
  vertex.y += 7 * vertex.x ** 2;
});

const head: Part[] = [
  part('Head', CREAM, blob([0.26, 0.175, 0.19], [0, 1.575, 0.01], 16, 4.5)),
  part('Head', SCREEN, blob([0.205, 0.122, 0.05], [0, 1.575, 0.162], 12, 5)),
  part('Head', 'glow', smile),
  part('Neck', RUBBER, lathe(rings([0.06, 1.32], [0.05, 1.42]), { sides: 8 })),
  part('Plume', CHROME, tube(rings([0, 1.73], [-0.01, 1.86], [-0.05, 1.96]), [0.03, 0.012, 0.01, 0.01], 5)),
  part('Plume', ORANGE, blob([0.052, 0.052, 0.052], [0, 1.98, -0.06], 8)),
  ...bothSides(
    part('Eyes', 'glow', blob([0.04, 0.048, 0.01], [0.088, 1.595, 0.209], 8, 3)),
    part(
      'Head',
      TEAL,
      sleeve(rings([0.085, 0.25], [0.08, 0.295], [0.04, 0.31], [0, 0.31])).translate(0, 1.575, 0),
    ),
  ),
];

const boiler = (profile: Profile) => lathe(profile, { sides: 16 }).scale(1, 1, 0.86);
const tank = (profile: Profile) => lathe(profile, { sides: 8 }).translate(0.1, 0, -0.27);

const body: Part[] = [
  part(
    'Chest',
    ORANGE,
    boiler(rings([0.215, 1.0], [0.28, 1.1], [0.3, 1.2], [0.27, 1.29], [0.17, 1.35], [0, 1.36])),
  ),
  part('Chest', CREAM, boiler(rings([0, 0.93], [0.15, 0.94], [0.215, 0.975], [0.228, 1.015], [0.2, 1.02]))),
  part(
    'Chest',
    CREAM,
    boss(rings([0.115, 0.21], [0.11, 0.27], [0.082, 0.275], [0.078, 0.26]), { sides: 12 }).translate(
      0,
      1.17,
      0,
    ),
  ),
  part(
    'Chest',
    'glow',
    boss(rings([0.08, 0.26], [0.05, 0.278], [0, 0.284]), { sides: 12 }).translate(0, 1.17, 0),
  ),
  part(
    bend('Hips', 'Chest', 'y', 0.82, 0.96),
    RUBBER,
    lathe(rings([0.08, 0.8], [0.115, 0.85], [0.08, 0.88], [0.115, 0.91], [0.08, 0.96])),
  ),
  part('Hips', ORANGE, blob([0.16, 0.075, 0.115], [0, 0.78, 0], 10, 2.8)),
  ...bothSides(
    part('Chest', TEAL, tank(rings([0, 1.04], [0.085, 1.04], [0.085, 1.26], [0.055, 1.32], [0, 1.335]))),
    part('Chest', RUBBER, tank(rings([0, 0.99], [0.07, 0.96], [0.045, 1.04]))),
  ),
];

const alongArm = (profile: Profile, sides = 8) => sleeve(profile, { sides }).translate(0, 1.24, 0);
const alongLeg = (profile: Profile, sides = 8) => lathe(profile, { sides }).translate(0.135, 0, 0);

const limbs: Part[] = bothSides(
  part('LeftUpperArm', TEAL, blob([0.095, 0.095, 0.095], [0.34, 1.24, 0], 10)),
  part('LeftUpperArm', CHROME, alongArm(rings([0.034, 0.4], [0.034, 0.62]), 6)),
  part('LeftLowerArm', RUBBER, blob([0.052, 0.052, 0.052], [0.62, 1.24, 0], 6)),
  part(
    'LeftLowerArm',
    ORANGE,
    alongArm(rings([0, 0.66], [0.052, 0.67], [0.085, 0.84], [0.08, 0.89], [0, 0.89]), 10),
  ),
  part('LeftHand', CREAM, blob([0.082, 0.066, 0.078], [0.97, 1.24, 0], 8, 3)),
  part('LeftHand', CREAM, blob([0.042, 0.032, 0.036], [0.955, 1.21, 0.072], 6)),
  part('LeftUpperLeg', RUBBER, blob([0.06, 0.06, 0.06], [0.135, 0.74, 0], 6)),
  part('LeftUpperLeg', CHROME, alongLeg(rings([0.036, 0.43], [0.036, 0.72]), 6)),
  part('LeftLowerLeg', TEAL, blob([0.06, 0.06, 0.06], [0.135, 0.43, 0], 8)),
  part(
    'LeftLowerLeg',
    ORANGE,
    alongLeg(rings([0, 0.12], [0.085, 0.13], [0.085, 0.18], [0.05, 0.38], [0, 0.385]), 10),
  ),
  part('LeftFoot', CREAM, blob([0.09, 0.058, 0.115], [0.135, 0.058, 0.015], 8, 4)),
  part('LeftToes', TEAL, blob([0.095, 0.046, 0.065], [0.135, 0.046, 0.165], 8, 3.5)),
);

const ofMallet = (paint: Paint, shape: BufferGeometry) => part('Sword', paint, inGrip(shape, GRIP));
const malletHead = (profile: Profile) => sleeve(profile, { sides: 12 }).translate(0, 0, MALLET_LENGTH - 0.11);

const mallet: Part[] = [
  ofMallet(RUBBER, boss(rings([0, -0.15], [0.036, -0.14], [0.024, -0.1], [0.024, 0.52]), { sides: 6 })),
  ofMallet(TEAL, malletHead(rings([0.1, -0.11], [0.108, 0], [0.1, 0.11]))),
  ofMallet(
    CREAM,
    malletHead(rings([0, -0.2], [0.095, -0.195], [0.125, -0.165], [0.125, -0.11], [0.09, -0.11])),
  ),
  ofMallet(CREAM, malletHead(rings([0.09, 0.11], [0.125, 0.11], [0.125, 0.165], [0.095, 0.195], [0, 0.2]))),
];

/** A screen for a face, a boiler for a chest, long thin limbs and a mallet. */
export const chassis: Part[] = [...head, ...body, ...limbs, ...mallet];
