import { STANCE, type Clip, type Pose } from '../motion/Pose.js';

const CHARGE = {
  shift: [0, -0.06, 0.08],
  hips: [36, -12, 0],
  chest: [6, -22, 0],
  head: [12, 0, 0],
  leftHand: [0, 0.02, 0.7, 62],
  rightHand: [0.5, -0.76, -0.3, 10],
  blade: [-26, -58, -30],
  leftFoot: [0, 0.2, 0.1, 30, 4],
  rightFoot: [0, 0.24, -0.4, 96, 4],
  eyes: [0.5],
  wind: [50],
} satisfies Partial<Pose>;

/** A flying shield charge. It moves the root. */
export const dash: Clip = {
  seconds: 0.45,
  frames: 20,
  keys: [
    [0, { ...STANCE, shift: [0, -0.1, 0], hips: [12, -8, 0] }],
    [0.08, { travel: [0.1], shift: [0, -0.14, 0.03], rightFoot: [0.02, 0, -0.14, 30, 12] }],
    [0.24, { ...CHARGE, travel: [1] }],
    [0.62, { ...CHARGE, travel: [2.7], shift: [0, -0.04, 0.08], hips: [31, -12, 0] }],
    [0.84, { travel: [3.12], shift: [0, -0.13, 0], hips: [6, -10, 0], chest: [10, -4, 0] }],
    [0.84, { leftFoot: [0.03, 0, 0.14, -10, 8], rightFoot: [0.03, 0.02, -0.14, 24, 12] }],
    [1, { ...STANCE, travel: [3.2], shift: [0, -0.07, 0], chest: [7, 2, 0], wind: [12] }],
  ],
};

const FALLING = {
  shift: [0, 0, 0],
  hips: [2, 0, 0],
  chest: [2, 0, 0],
  head: [10, 0, 0],
  leftHand: [0.78, -0.36, 0.22, 20],
  rightHand: [0.88, 0.12, -0.05, 10],
  blade: [58, -110, 20],
  leftFoot: [0.03, 0.12, 0.12, 8, 8],
  rightFoot: [0.03, 0.05, -0.1, 38, 10],
  eyes: [1.2],
  wind: [78],
} satisfies Partial<Pose>;

/** Springs at once, since the game has already left the ground, and tucks towards the top. */
export const jump: Clip = {
  seconds: 0.35,
  frames: 12,
  keys: [
    [0, { ...STANCE, shift: [0, -0.1, 0], hips: [8, 0, 0], chest: [10, 0, 0] }],
    [0.26, { shift: [0, 0.03, 0], hips: [-2, -8, 0], chest: [-9, -6, 0], head: [-14, 0, 0], wind: [0] }],
    [0.26, { leftFoot: [0, 0.2, 0.14, 20, 6], rightFoot: [0, 0, -0.12, 56, 6] }],
    [0.34, { rightHand: [0.6, -0.6, -0.3, 12], blade: [-6, -56, -20], leftHand: [0.4, -0.1, 0.72, 30] }],
    [0.72, { hips: [5, -6, 0], leftFoot: [0.02, 0.26, 0.16, 6, 8], rightFoot: [0.02, 0.18, -0.2, 64, 8] }],
    [1, { ...FALLING, wind: [40] }],
  ],
};

/** Arms out and legs paddling, looking for the ground. */
export const fall: Clip = {
  seconds: 0.6,
  frames: 16,
  loop: true,
  keys: [
    [0, FALLING],
    [0.25, { wind: [88], chest: [3, 0, 3] }],
    [0.5, { leftFoot: [0.03, 0.05, -0.06, 34, 8], rightFoot: [0.03, 0.12, 0.08, 10, 10], wind: [70] }],
    [0.5, { leftHand: [0.86, -0.2, 0.1, 20], rightHand: [0.9, -0.06, 0.05, 10], blade: [48, -100, 20] }],
    [0.75, { wind: [86], chest: [3, 0, -3] }],
  ],
};

const FEET_PLANTED = { leftFoot: STANCE.leftFoot, rightFoot: STANCE.rightFoot };

/** Sinks into the knees and springs back. */
export const land: Clip = {
  seconds: 0.3,
  frames: 12,
  keys: [
    [0, { ...FALLING, ...FEET_PLANTED, shift: [0, -0.04, 0] }],
    [0.28, { shift: [0, -0.2, -0.03], hips: [14, -4, 0], chest: [16, 2, 0], eyes: [0.3] }],
    [0.4, { head: [18, 0, 0], leftHand: [0.55, -0.5, 0.45, 30], rightHand: [0.62, -0.5, 0.42, 20] }],
    [0.44, { blade: [44, -36, -8] }],
    [1, STANCE],
  ],
};
