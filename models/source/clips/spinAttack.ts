import { STANCE, type Clip, type Pose } from '../motion/Pose.js';

const WIDE_STANCE = { leftFoot: [0.08, 0, 0.1, 0, 8], rightFoot: [0.08, 0, -0.1, 0, 30] } as const;

const COILED = {
  ...WIDE_STANCE,
  shift: [-0.03, -0.13, -0.02],
  hips: [6, -20, 0],
  chest: [8, -52, 4],
  head: [6, -10, 2],
  rightHand: [0.8, 0.08, 0.06, 10],
  blade: [26, -122, 70],
  leftHand: [0, -0.2, 0.74, 50],
  eyes: [0.5],
} satisfies Partial<Pose>;

/** Sinks and winds the sword far back. Its last frame is held for as long as he charges. */
export const charge: Clip = {
  seconds: 0.5,
  frames: 12,
  keys: [
    [0, STANCE],
    [0.2, { leftFoot: [0.05, 0.04, 0.07, 0, 8], rightFoot: STANCE.rightFoot }],
    [0.4, { leftFoot: WIDE_STANCE.leftFoot, rightFoot: [0.05, 0.04, -0.07, 6, 22] }],
    [0.4, { rightHand: [0.74, 0.1, 0.2, 10], blade: [44, -90, 40] }],
    [0.7, { ...COILED, chest: [5, -46, 4], shift: [-0.03, -0.1, -0.02] }],
    [1, COILED],
  ],
};

const WHIRLING = {
  shift: [0, -0.02, 0],
  hips: [0, 0, 0],
  chest: [2, 10, -6],
  head: [0, 24, -4],
  rightHand: [0.86, -0.06, 0.46, 0],
  blade: [2, -84, 78],
  leftHand: [0.9, -0.16, -0.1, 20],
  leftFoot: [0, 0.02, 0, 36, 8],
  rightFoot: [0.04, 0.16, -0.16, 60, 16],
  eyes: [0.6],
  wind: [70],
} satisfies Partial<Pose>;

/** Uncoils into a leaping turn to the left, at arm's length, and lands low. */
export const spin: Clip = {
  seconds: 0.8,
  frames: 32,
  tumbles: true,
  keys: [
    [0, { ...COILED, tumble: [0, 0, 0], air: [0], wind: [0] }],
    [0.1, { ...COILED, shift: [-0.03, -0.17, -0.02], tumble: [0, 0, 0], air: [0] }],
    [0.28, { ...WHIRLING, tumble: [0, 90, 0], air: [0.18] }],
    [0.42, { air: [0.26] }],
    [0.54, { ...WHIRLING, tumble: [0, 310, 0] }],
    [0.66, { ...WIDE_STANCE, tumble: [0, 360, 0], air: [0], shift: [0.02, -0.16, 0.02], hips: [8, 16, 0] }],
    [
      0.66,
      { chest: [12, 50, -4], head: [6, 20, -4], rightHand: [-0.3, -0.14, 0.84, 12], blade: [8, 32, 60] },
    ],
    [
      0.8,
      { ...WIDE_STANCE, shift: [0.02, -0.13, 0.02], chest: [10, 54, -4], blade: [14, 36, 54], wind: [6] },
    ],
    [1, { ...STANCE, tumble: [0, 360, 0] }],
  ],
};
