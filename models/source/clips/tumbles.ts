import { STANCE, type Clip, type Pose } from '../motion/Pose.js';

const FEET_PLANTED = { leftFoot: STANCE.leftFoot, rightFoot: STANCE.rightFoot };

/** The weapon points out to the side, along the axis of the roll, which keeps it out of the ground. */
const TUCKED = {
  shift: [0, -0.2, 0],
  hips: [16, 0, 0],
  chest: [56, 0, 0],
  head: [96, 0, 0],
  leftHand: [0.2, -0.4, 0.5, 30],
  rightHand: [0.5, -0.3, 0.5, 30],
  blade: [6, -85, 20],
  leftFoot: [0.02, 0.12, 0.16, 30, 6],
  rightFoot: [0.02, 0.12, 0.12, 36, 6],
  eyes: [0.2],
} satisfies Partial<Pose>;

const CROUCHED = {
  ...FEET_PLANTED,
  shift: [0, -0.2, -0.03],
  hips: [16, -4, 0],
  chest: [20, 2, 0],
  head: [14, 0, 0],
  leftHand: [0.5, -0.4, 0.5, 30],
  rightHand: [0.62, -0.4, 0.46, 20],
  blade: [50, -46, -12],
} satisfies Partial<Pose>;

/** Dives, goes head over heels and comes up on his feet. It moves the root. */
export const roll: Clip = {
  seconds: 0.7,
  frames: 28,
  tumbles: true,
  keys: [
    [0, { ...STANCE, shift: [0, -0.1, 0], hips: [14, -4, 0], chest: [12, 0, 0] }],
    [0.14, { travel: [0.45], tumble: [42, 0, 0], air: [0.08], shift: [0, -0.04, 0], wind: [30] }],
    [0.14, { leftFoot: [0.02, 0.04, -0.04, 40, 6], rightFoot: [0.02, 0.08, -0.16, 60, 6] }],
    [0.14, { leftHand: [0.3, 0.1, 0.8, 30], rightHand: [0.6, 0, 0.66, 30], blade: [34, -76, 10] }],
    [0.3, { ...TUCKED, travel: [1.15], tumble: [104, 0, 0], air: [0], wind: [0] }],
    [0.6, { ...TUCKED, travel: [2.25], tumble: [282, 0, 0] }],
    [0.78, { ...CROUCHED, travel: [2.68], tumble: [356, 0, 0], eyes: [0.8], wind: [16] }],
    [1, { ...STANCE, travel: [2.8], tumble: [360, 0, 0], shift: [0, -0.05, 0], chest: [6, 2, 0] }],
  ],
};

/**
 * Thrown over by `pitch` and `tilt`, he lands, bounces, lies a moment and scrambles up. The four share their
 * timing, so that a blend of two falls between them.
 */
function knockDown(pitch: number, tilt: number, sprawl: Partial<Pose>): Clip {
  const tipped = (share: number): Partial<Pose> => ({ tumble: [pitch * share, 0, tilt * share] });
  const flung = {
    shift: [0, -0.02, 0],
    hips: [0, 0, 0],
    chest: [-pitch * 0.2, 0, -tilt * 0.2],
    head: [-pitch * 0.3, 0, -tilt * 0.3],
    leftFoot: [0.1, 0.16, 0.16, 10, 20],
    rightFoot: [0.1, 0.08, -0.06, 30, 20],
    eyes: [1.25],
  } satisfies Partial<Pose>;
  const lying = {
    ...flung,
    chest: [-pitch * 0.08, 0, -tilt * 0.08],
    head: [-pitch * 0.16, 0, -tilt * 0.16],
    leftFoot: [0.06, 0.03, 0.03, 10, 26],
    rightFoot: [0.06, 0.02, 0, 16, 26],
    eyes: [0.12],
    ...sprawl,
  } satisfies Partial<Pose>;
  return {
    seconds: 1.5,
    frames: 30,
    tumbles: true,
    keys: [
      [0, STANCE],
      [0.12, { ...flung, ...sprawl, ...tipped(0.62), air: [0.42], wind: [30] }],
      [0.267, { ...lying, ...tipped(1.04), air: [0], wind: [0] }],
      [0.333, { ...tipped(1.1), air: [0.09] }],
      [0.4, { ...lying, ...tipped(1), air: [0] }],
      [0.56, { ...lying, ...tipped(1) }],
      [0.7, { ...CROUCHED, ...tipped(0.5), air: [0], eyes: [0.5] }],
      [0.82, { ...CROUCHED, ...tipped(0), head: [12, 18, 6] }],
      [0.91, { head: [2, -16, -5] }],
      [1, STANCE],
    ],
  };
}

export const knockBack = knockDown(-82, 0, {
  leftHand: [0.86, 0.2, 0.2, 10],
  rightHand: [0.88, 0.1, 0.14, 10],
  blade: [62, -70, 20],
});

export const knockForward = knockDown(82, 0, {
  leftHand: [0.8, 0.4, 0.16, 10],
  rightHand: [0.86, 0.3, 0.1, 10],
  blade: [66, -104, 20],
});

export const knockLeft = knockDown(0, -80, {
  leftHand: [0, -0.1, 0.8, 30],
  rightHand: [0.7, 0, 0.5, 20],
  blade: [50, -36, 0],
});

export const knockRight = knockDown(0, 80, {
  leftHand: [0.7, -0.1, 0.5, 30],
  rightHand: [0, 0, 0.84, 10],
  blade: [56, 8, 0],
});
