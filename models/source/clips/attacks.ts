import { STANCE, type Clip, type Pose } from '../motion/Pose.js';

// The twist is in the chest, and the hips are square at the hit: so a swing reads the same, and
// crosses the front at 0.5, when only the upper body plays it over running legs.

const RIGHT_HEEL_UP: Pose['rightFoot'] = [0.03, 0, -0.04, 26, 16];
const LUNGE: Pose['leftFoot'] = [0.05, 0, 0.22, 0, 8];

const FOREHAND_END = {
  shift: [0.03, -0.085, 0.09],
  hips: [6, 18, 0],
  chest: [10, 56, -4],
  head: [6, 22, -4],
  rightHand: [-0.4, -0.14, 0.8, 12],
  blade: [12, 42, 56],
  leftHand: [0.55, -0.55, -0.15, 20],
  leftFoot: LUNGE,
  rightFoot: RIGHT_HEEL_UP,
  eyes: [0.7],
} satisfies Partial<Pose>;

const BACKHAND_END = {
  shift: [-0.03, -0.07, 0.05],
  hips: [3, -22, 0],
  chest: [0, -46, 4],
  head: [0, -20, 4],
  rightHand: [0.93, 0.08, 0.16, 50],
  blade: [22, -62, -70],
  leftHand: [0.12, -0.36, 0.62, 44],
  leftFoot: LUNGE,
  rightFoot: STANCE.rightFoot,
  eyes: [0.7],
} satisfies Partial<Pose>;

/** Winds up to the right, steps in and cuts across to the left. */
export const forehand: Clip = {
  seconds: 0.6,
  frames: 30,
  keys: [
    [0, STANCE],
    [0.12, { leftFoot: STANCE.leftFoot }],
    [0.28, { shift: [-0.04, -0.05, -0.04], hips: [-2, -22, 0], chest: [-6, -44, 4], head: [2, -16, 4] }],
    [0.28, { rightHand: [0.74, 0.18, 0.05, 10], blade: [34, -122, 62], leftHand: [0.1, -0.25, 0.74, 46] }],
    [0.32, { leftFoot: [0.04, 0.08, 0.12, -10, 8], rightFoot: STANCE.rightFoot, eyes: [0.6] }],
    [0.38, { shift: [-0.03, -0.05, -0.02], hips: [0, -18, 0], chest: [-5, -48, 4] }],
    [0.38, { rightHand: [0.8, 0.14, 0.08, 8], blade: [24, -126, 76] }],
    [0.47, { leftFoot: LUNGE }],
    [0.5, { shift: [0.01, -0.09, 0.07], hips: [5, 0, 0], chest: [8, 16, 0], head: [6, 2, 0] }],
    [0.5, { rightHand: [0.06, -0.24, 0.94, 0], blade: [2, -8, 80], leftHand: [0.45, -0.5, 0.25, 30] }],
    [0.6, { ...FOREHAND_END, chest: [11, 52, -4], blade: [4, 38, 70] }],
    [0.74, FOREHAND_END],
    [0.87, { leftFoot: [0.04, 0.04, 0.13, 4, 8] }],
    [1, STANCE],
  ],
};

/** From the forehand's follow-through, rolls the wrist over and whips back to the right. */
export const backhand: Clip = {
  seconds: 0.55,
  frames: 30,
  keys: [
    [0, FOREHAND_END],
    [0.16, { blade: [46, 64, -10] }],
    [0.3, { shift: [0.04, -0.11, 0.06], hips: [7, 22, 0], chest: [12, 54, -6], head: [8, 18, -5] }],
    [0.3, { rightHand: [-0.4, -0.14, 0.62, 62], blade: [12, 100, -76], leftHand: [0.6, -0.5, -0.2, 20] }],
    [0.38, { hips: [7, 18, 0], chest: [12, 54, -6], rightFoot: RIGHT_HEEL_UP, eyes: [0.6] }],
    [0.38, { rightHand: [-0.36, -0.18, 0.68, 66], blade: [4, 96, -86] }],
    [0.5, { shift: [0, -0.085, 0.09], hips: [5, 0, 0], chest: [7, 4, 0], head: [5, 0, 0] }],
    [0.5, { rightHand: [0.16, -0.2, 0.92, 70], blade: [2, 20, -88], leftHand: [0.4, -0.5, 0.3, 30] }],
    [0.6, { ...BACKHAND_END, chest: [2, -42, 4], rightHand: [0.93, 0, 0.26, 58], blade: [12, -56, -80] }],
    [0.74, BACKHAND_END],
    [0.87, { leftFoot: [0.04, 0.04, 0.13, 4, 8] }],
    [1, STANCE],
  ],
};

const SLAMMED = {
  shift: [0, -0.17, 0.08],
  hips: [12, 4, 0],
  chest: [24, 24, 0],
  head: [16, 4, 0],
  rightHand: [-0.06, -0.2, 0.92, 10],
  blade: [12, -8, 0],
  leftHand: [0.7, -0.3, -0.35, 20],
  leftFoot: [0.07, 0, 0.22, 0, 12],
  rightFoot: [0.06, 0, -0.12, 30, 16],
  eyes: [0.45],
} satisfies Partial<Pose>;

/** The finisher: from the backhand's follow-through, leaps and brings the blade down from overhead. */
export const slam: Clip = {
  seconds: 0.7,
  frames: 36,
  keys: [
    [0, BACKHAND_END],
    [0.1, { shift: [-0.01, -0.14, 0.03], chest: [10, -36, 0], leftFoot: LUNGE, rightFoot: STANCE.rightFoot }],
    [0.18, { leftFoot: [0.05, 0.02, 0.22, 24, 8], rightFoot: [0.03, 0.02, -0.04, 30, 16] }],
    [0.32, { shift: [0, 0.24, 0.02], hips: [-8, -10, 0], chest: [-18, -24, -8], head: [-12, -6, -8] }],
    [0.32, { rightHand: [0.5, 0.78, 0.05, 10], blade: [140, -4, 0], leftHand: [0.5, -0.05, 0.62, 40] }],
    [0.33, { leftFoot: [0.05, 0.4, 0.2, 10, 8], rightFoot: [0.05, 0.36, -0.2, 60, 16], eyes: [1.1] }],
    [0.4, { shift: [0, 0.21, 0.04], chest: [-18, -22, -8] }],
    [0.4, { rightHand: [0.48, 0.8, 0.12, 10], blade: [146, -2, 0] }],
    [0.5, { shift: [0, -0.04, 0.08], hips: [7, 0, 0], chest: [14, 18, 0], head: [8, 2, 0] }],
    [0.5, { rightHand: [0.02, 0.08, 0.96, 6], blade: [22, -8, 0] }],
    [0.52, { leftFoot: SLAMMED.leftFoot, rightFoot: SLAMMED.rightFoot }],
    [0.57, SLAMMED],
    [0.76, { ...SLAMMED, shift: [0, -0.145, 0.07], chest: [21, 22, 0], blade: [9, -8, 0] }],
    [0.88, { leftFoot: [0.05, 0.04, 0.13, 4, 10], rightFoot: [0.045, 0.02, -0.08, 14, 16] }],
    [1, STANCE],
  ],
};
