import { STANCE, type Clip, type Key, type Pose } from '../motion/Pose.js';

/** Two breaths, a shift of weight, a glance and a blink. */
export const idle: Clip = {
  seconds: 2.4,
  frames: 36,
  loop: true,
  keys: [
    [0, STANCE],
    [0.25, { shift: [0.012, -0.034, 0], hips: [1, -5, 1.5], chest: [5, 3, -2] }],
    [0.3, { leftHand: [0.16, -0.62, 0.54, 34], rightHand: [0.4, -0.72, 0.31, 18], head: [2, 7, -3] }],
    [0.34, { blade: [36, -36, -14] }],
    [0.5, { shift: [0, -0.015, 0], hips: STANCE.hips, chest: [0, 2, 0] }],
    [
      0.55,
      { leftHand: STANCE.leftHand, rightHand: STANCE.rightHand, head: [-3, 5, -1], blade: [41, -38, -14] },
    ],
    [0.75, { shift: [-0.012, -0.034, 0], hips: [1, -7, -1.5], chest: [5, 1, 2] }],
    [0.8, { leftHand: [0.16, -0.62, 0.54, 34], rightHand: [0.4, -0.72, 0.31, 18], head: [2, -5, 3] }],
    [0.84, { blade: [35, -40, -14] }],
    [21 / 36, { eyes: [1] }],
    [22 / 36, { eyes: [0.1] }],
    [24 / 36, { eyes: [1] }],
  ],
};

const WAVE_OUT = { rightHand: [0.9, 0.3, 0.2, 0], chest: [-3, 0, -5], head: [-6, -4, -6] } as const;
const WAVE_IN = { rightHand: [0.6, 0.62, 0.3, 0], chest: [-4, 4, -11], head: [-6, 0, -13] } as const;

/** Up on his toes, waving the sword arm three times. The blade trails the hand. */
export const wave: Clip = {
  seconds: 1.6,
  frames: 32,
  keys: [
    [0, STANCE],
    [0.08, { shift: [0, -0.07, 0], chest: [7, 0, 2], head: [5, 0, 0], rightFoot: STANCE.rightFoot }],
    [0.12, { rightHand: [0.6, -0.2, 0.5, 10], blade: [56, -36, 0], eyes: [1] }],
    [
      0.22,
      { shift: [0.04, -0.012, 0], hips: [0, -4, -3], rightFoot: [0.03, 0, -0.04, 22, 16], eyes: [0.55] },
    ],
    ...[0.22, 0.44, 0.66].flatMap((at): Key[] => [
      [at, WAVE_IN],
      [at + 0.03, { blade: [96, -80, 30] }],
      [at + 0.11, WAVE_OUT],
      [at + 0.14, { blade: [44, -80, 30] }],
    ]),
    [
      0.78,
      { shift: [0.04, -0.018, 0], hips: [0, -4, -3], rightFoot: [0.03, 0, -0.04, 18, 16], eyes: [0.55] },
    ],
    [0.92, { shift: [0, -0.05, 0], rightFoot: STANCE.rightFoot }],
    [1, STANCE],
  ],
};

const FEET_DOWN = { leftFoot: [0.04, 0, 0, 0, 12], rightFoot: [0.04, 0, 0, 0, 12] } as const;
const CROUCH = {
  ...FEET_DOWN,
  shift: [0, -0.14, -0.02],
  hips: [8, 0, 0],
  chest: [12, 0, 0],
  head: [8, 0, 0],
  leftHand: [0.45, -0.35, 0.42, 24],
  rightHand: [0.5, -0.2, 0.42, 10],
  blade: [76, -40, 0],
  eyes: [0.45],
} satisfies Partial<Pose>;

/** Jumps for joy with both arms up, then pumps the sword once more. */
export const cheer: Clip = {
  seconds: 1.2,
  frames: 36,
  loop: true,
  keys: [
    [0, CROUCH],
    [0.1, { shift: [0, 0.02, 0], leftFoot: [0.04, 0, 0, 36, 12], rightFoot: [0.04, 0, 0, 36, 12] }],
    [0.26, { shift: [0, 0.32, 0], hips: [-5, 0, 0], chest: [-12, 6, -6], head: [-18, 0, -6], eyes: [1.1] }],
    [0.24, { leftHand: [0.8, 0.5, 0.2, 10], rightHand: [0.58, 0.78, 0.16, 0], blade: [84, -70, 30] }],
    [0.27, { leftFoot: [0.1, 0.44, -0.1, 50, 20], rightFoot: [0.1, 0.42, -0.14, 60, 20] }],
    [0.42, { shift: [0, 0.01, 0], leftFoot: [0.04, 0, 0, 30, 12], rightFoot: [0.04, 0, 0, 30, 12] }],
    [0.4, { leftHand: [0.82, 0.36, 0.25, 10], rightHand: [0.6, 0.72, 0.2, 0], blade: [86, -70, 30] }],
    [0.52, { ...CROUCH, shift: [0, -0.12, -0.01] }],
    [0.7, { shift: [0.02, -0.015, 0], hips: [-2, 6, 0], chest: [-8, 12, -10], head: [-14, -6, -10] }],
    [0.7, { rightHand: [0.55, 0.8, 0.2, 0], blade: [82, -70, 30], leftHand: STANCE.leftHand, eyes: [0.5] }],
    [0.83, { shift: [0.02, -0.025, 0], rightHand: [0.56, 0.74, 0.22, 0], head: [-10, -4, -7] }],
  ],
};

/** A jolt backwards from the waist up, so that adding it moves neither the hips nor the feet. */
export const flinch: Clip = {
  seconds: 0.4,
  frames: 16,
  additive: true,
  keys: [
    [0, { chest: STANCE.chest, head: STANCE.head, eyes: [1] }],
    [0, { leftHand: STANCE.leftHand, rightHand: STANCE.rightHand }],
    [0.18, { chest: [-24, 12, 7], head: [-16, 4, 4], eyes: [0.15] }],
    [0.28, { head: [-34, 16, 12], leftHand: [0.4, -0.25, 0.55, 44], rightHand: [0.62, -0.42, 0.36, 28] }],
    [0.62, { chest: [7, -1, -2], eyes: [0.3] }],
    [0.74, { head: [7, -3, -3] }],
    [1, { chest: STANCE.chest, head: STANCE.head, eyes: [1] }],
    [1, { leftHand: STANCE.leftHand, rightHand: STANCE.rightHand }],
  ],
};
