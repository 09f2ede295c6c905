import { MathUtils, Vector3, type BufferGeometry } from 'three';
import { bend, bothSides, part, type Part, type Skin } from '../mesh/Part.js';
import { blob, boss, lathe, loft, rings, sample, sleeve, warp, type Profile } from '../mesh/shapes.js';
import { BLUE, GOLD, IRON, LEATHER, MAIL, RED, STEEL, WINE } from './palette.js';

/** The trunk is this much shallower than it is wide. */
const DEPTH = 0.84;
const trunk = (profile: Profile) => lathe(profile, { sides: 14 }).scale(1, 1, DEPTH);

const waist = bend('Hips', 'Chest', 'y', 0.68, 0.86);
/** The hem follows the thigh below it, so the knees do not cut through. */
const skirt: Skin = ({ x, y }) => [
  'Hips',
  x > 0 ? 'LeftUpperLeg' : 'RightUpperLeg',
  0.6 * (1 - MathUtils.smoothstep(y, 0.48, 0.66)) * MathUtils.smoothstep(Math.abs(x), 0, 0.1),
];

/** One face of the cape, which flares from the shoulders in soft folds. */
function cape(face: 'outside' | 'lining') {
  const inset = face === 'lining' ? 0.012 : 0;
  const rows = sample(4, (up) =>
    sample(8, (t) => {
      const across = (face === 'lining' ? t - 0.5 : 0.5 - t) * 2;
      const drop = 1 - up;
      const fold = Math.cos(across * 2 * Math.PI) * 0.018 * drop;
      return new Vector3(
        across * (0.15 + 0.16 * drop ** 0.6),
        1.04 - drop * (0.5 - 0.05 * across ** 2),
        -0.17 - 0.17 * drop ** 0.6 + (0.06 + 0.1 * drop) * across ** 2 - fold + inset * drop,
      );
    }),
  );
  return loft(rows);
}

const torso: Part[] = [
  part(waist, BLUE, trunk(rings([0.2, 0.66], [0.228, 0.76], [0.24, 0.86], [0.222, 0.96], [0.13, 1.04]))),
  part(skirt, BLUE, trunk(rings([0.272, 0.51], [0.245, 0.59], [0.205, 0.67]))),
  part(skirt, GOLD, trunk(rings([0.2, 0.5], [0.284, 0.475], [0.272, 0.51]))),
  part('Hips', MAIL, trunk(rings([0, 0.47], [0.17, 0.49], [0.2, 0.6]))),
  part('Hips', LEATHER, trunk(rings([0.2, 0.635], [0.228, 0.64], [0.228, 0.705], [0.2, 0.71]))),
  part('Hips', GOLD, blob([0.056, 0.048, 0.02], [0, 0.672, 0.192], 8, 4)),
  part(
    'Chest',
    GOLD,
    boss(rings([0.062, 0.185], [0.058, 0.212], [0.03, 0.226], [0, 0.228])).translate(0, 0.85, 0),
  ),
  part('Chest', RED, trunk(rings([0.16, 0.975], [0.215, 1.0], [0.222, 1.04], [0.16, 1.085]))),
  part(bend('Chest', 'Cape', 'y', 1.04, 0.9), RED, cape('outside')),
  part(bend('Chest', 'Cape', 'y', 1.04, 0.9), WINE, cape('lining')),
];

const atShoulder = (shape: BufferGeometry) => shape.translate(0, 0.95, 0);
const pauldron = (profile: Profile) => lathe(profile, { sides: 12 }).rotateZ(0.4).translate(0.31, 0.975, 0);

const arm: Part[] = [
  part('LeftUpperArm', STEEL, pauldron(rings([0.138, 0], [0.122, 0.055], [0.074, 0.098], [0, 0.112]))),
  part('LeftUpperArm', GOLD, pauldron(rings([0, -0.02], [0.147, -0.028], [0.138, 0]))),
  part(
    bend('LeftUpperArm', 'LeftLowerArm', 'x', 0.41, 0.51),
    MAIL,
    atShoulder(sleeve(rings([0.066, 0.22], [0.064, 0.41], [0.064, 0.46], [0.06, 0.53]), { sides: 8 })),
  ),
  part(
    'LeftLowerArm',
    STEEL,
    atShoulder(sleeve(rings([0.05, 0.52], [0.096, 0.5], [0.08, 0.58], [0.064, 0.66]))),
  ),
  part('LeftHand', LEATHER, blob([0.082, 0.07, 0.078], [0.71, 0.945, 0], 8, 2.6)),
  part('LeftHand', LEATHER, blob([0.042, 0.034, 0.036], [0.695, 0.915, 0.068], 6)),
];

const underHip = (shape: BufferGeometry) => shape.translate(0.125, 0, 0);
/** Presses a shape's underside flat, into a sole. */
const sole = (shape: BufferGeometry) => warp(shape, (vertex) => vertex.setY(Math.max(vertex.y, 0)));

const leg: Part[] = [
  part(
    bend('LeftUpperLeg', 'LeftLowerLeg', 'y', 0.41, 0.29),
    MAIL,
    underHip(lathe(rings([0.072, 0.27], [0.08, 0.35], [0.088, 0.42], [0.094, 0.58]), { sides: 8 })),
  ),
  part(
    'LeftLowerLeg',
    STEEL,
    underHip(lathe(rings([0.08, 0.1], [0.086, 0.2], [0.104, 0.295], [0.06, 0.29]))),
  ),
  part('LeftLowerLeg', GOLD, blob([0.06, 0.056, 0.046], [0.125, 0.32, 0.082], 10)),
  part(
    bend('LeftFoot', 'LeftToes', 'z', 0.06, 0.15),
    IRON,
    sole(blob([0.1, 0.1, 0.16], [0.125, 0.05, 0.05], 12, 2.4)),
  ),
];

/** Everything from the neck down: tabard, cape, pauldrons, gauntlets and boots. */
export const armour: Part[] = [...torso, ...bothSides(...arm, ...leg)];
