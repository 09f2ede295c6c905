import type { BufferGeometry } from 'three';
import { bothSides, part, type Part } from '../mesh/Part.js';
import { blob, lathe, rings, sleeve, tube, warp, type Profile } from '../mesh/shapes.js';
import { CORAL, GOLD, IRON, MAIL, RED, SHADOW, STEEL } from './palette.js';

/** A band across the front, drawn out into a beak whose point is lifted or dropped. */
function beaked(profile: Profile, out: number, up: number): BufferGeometry {
  return warp(lathe(profile, { sides: 12, arc: [-90, 90] }), (vertex) => {
    const centred = Math.max(0, 1 - Math.abs(Math.atan2(vertex.x, vertex.z)) / 1.5);
    vertex.z += out * centred ** 2;
    vertex.y += up * centred;
  });
}

const SHELL = rings([0.2, 1.06], [0.272, 1.075], [0.296, 1.13], [0.315, 1.22], [0.315, 1.32], [0.295, 1.41]);
const DOME = rings([0.295, 1.41], [0.255, 1.495], [0.19, 1.558], [0.1, 1.592], [0, 1.6]);
/** The face slopes back, and the visor hardly overhangs it, so the eyes show to a high camera. */
const FACE = rings([0.3, 1.16], [0.312, 1.25], [0.305, 1.33], [0.288, 1.41]);
const CHIN = rings([0.14, 1.05], [0.26, 1.07], [0.315, 1.135], [0.335, 1.225], [0.29, 1.23]);
const VISOR = rings([0.322, 1.385], [0.305, 1.445], [0.27, 1.5], [0.22, 1.49]);
const VISOR_RIM = rings([0.28, 1.36], [0.334, 1.358], [0.328, 1.388], [0.3, 1.39]);

const eye = blob([0.049, 0.066, 0.02], [0, 0, 0], 16).rotateX(-0.12).translate(0, 1.298, 0.305).rotateY(0.36);
const vent = (radians: number, y: number, out: number) =>
  blob([0.014, 0.014, 0.008], [0, y, out], 8).rotateY(radians);
const atEar = (shape: BufferGeometry) => shape.translate(0, 1.3, 0);
const hinge = sleeve(rings([0.11, 0.28], [0.105, 0.342], [0.08, 0.358], [0, 0.358]), { sides: 12 });
const rivet = sleeve(rings([0.048, 0.355], [0.034, 0.38], [0, 0.386]), { sides: 8 });

const crest = tube(
  rings([0.24, 1.53], [0.12, 1.592], [0, 1.606], [-0.19, 1.564], [-0.3, 1.415], [-0.32, 1.22]),
  [0.02, 0.026, 0.026, 0.026, 0.026, 0.026, 0.026, 0.026, 0.022, 0],
  4,
);
const socket = lathe(rings([0.08, 1.58], [0.052, 1.62], [0.07, 1.66], [0, 1.66]), { sides: 8 });

/** A feather that springs from the socket, and curls back and down to its tip. */
function feather(height: number, length: number, girth: number, droop: number): BufferGeometry {
  const path = rings(
    [0, 0],
    [-length * 0.1, height * 0.75],
    [-length * 0.45, height],
    [-length * 0.82, height * 0.7 - droop * 0.3],
    [-length, height * 0.5 - droop],
  );
  const radii = [0.3, 0.62, 0.88, 1, 1, 0.92, 0.76, 0.5, 0].map((radius) => radius * girth);
  return tube(path, radii, 8).translate(0, 1.63, 0);
}

/** A round helm with its visor up, two bright eyes in the dark, and a plume. */
export const helmet: Part[] = [
  part('Head', STEEL, lathe(DOME, { sides: 20 })),
  part('Head', STEEL, lathe(SHELL, { sides: 12, arc: [72, 288] })),
  part('Head', SHADOW, lathe(FACE, { sides: 10, arc: [-80, 80] })),
  part('Head', STEEL, beaked(CHIN, 0.03, -0.025)),
  part('Head', IRON, beaked(VISOR, 0.02, 0.075)),
  part('Head', GOLD, beaked(VISOR_RIM, 0.004, 0.055)),
  part('Head', GOLD, crest),
  part('Head', GOLD, socket),
  part('Plume', RED, feather(0.2, 0.54, 0.112, 0.14)),
  ...bothSides(
    part('Eyes', 'glow', eye),
    part('Head', IRON, atEar(hinge)),
    part('Head', GOLD, atEar(rivet)),
    part('Head', MAIL, vent(0.08, 1.14, 0.346)),
    part('Head', MAIL, vent(0.22, 1.162, 0.344)),
    part('Plume', CORAL, feather(0.11, 0.44, 0.074, 0.14).rotateY(-0.46)),
  ),
];
