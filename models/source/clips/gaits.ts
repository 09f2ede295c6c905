import type { Clip, Key, Pose } from '../motion/Pose.js';

/** The keys of the left step, and the right step as their mirror image half a cycle later. */
function bothSteps(strideMetres: number, keys: Key[]): Key[] {
  const mirrored = keys.map(([at, pose]): Key => {
    const right: Partial<Pose> = {};
    for (const channel of ['hips', 'chest', 'head'] as const) {
      const angles = pose[channel];
      if (angles) right[channel] = [angles[0], -angles[1], -angles[2]];
    }
    if (pose.shift) right.shift = [-pose.shift[0], pose.shift[1], pose.shift[2]];
    if (pose.leftFoot) {
      const [out, lift, forward, pitch, toeOut] = pose.leftFoot;
      right.rightFoot = [out, lift, forward + strideMetres / 2, pitch, toeOut];
    }
    return [at + 0.5, right];
  });
  return [...keys, ...mirrored];
}

/** A jaunty march. The left heel lands at 0.25 and the right at 0.75. */
export const walk: Clip = {
  seconds: 0.8,
  frames: 32,
  loop: true,
  speed: [1, 1],
  keys: [
    ...bothSteps(0.8, [
      [0.25, { shift: [0, -0.048, 0], hips: [2, -9, 0], chest: [2, 17, 0], head: [0, 0, 0] }],
      [0.33, { shift: [0.014, -0.06, 0], hips: [3, -7, 2], chest: [4, 14, -3] }],
      [0.52, { shift: [0.026, -0.018, 0], hips: [2, 1, 4], chest: [0, -2, -6], head: [-2, 0, -3] }],
      [0.25, { leftFoot: [0, 0, 0.4, -24, 6] }],
      [0.36, { leftFoot: [0, 0, 0.4, 0, 6] }],
      [0.55, { leftFoot: [0, 0, 0.4, 0, 6] }],
      [0.82, { leftFoot: [0, 0, 0.4, 42, 6] }],
      [1, { leftFoot: [0, 0.065, 0.76, 24, 6] }],
      [1.14, { leftFoot: [0, 0.045, 1.1, -14, 6] }],
    ]),
    [0.29, { leftHand: [0.36, -0.74, -0.06, 20], rightHand: [0.34, -0.6, 0.52, 16], wind: [8] }],
    [0.35, { blade: [50, -20, -6] }],
    [0.79, { leftHand: [0.24, -0.55, 0.56, 30], rightHand: [0.44, -0.78, -0.14, 16] }],
    [0.85, { blade: [10, -22, -10] }],
  ],
};

/** A bounding run: each foot is down for a quarter of the cycle, from 0.25 and from 0.75. */
export const run: Clip = {
  seconds: 0.56,
  frames: 40,
  loop: true,
  speed: [3, 3],
  keys: [
    ...bothSteps(1.68, [
      [0.25, { shift: [0.006, -0.04, 0.02], hips: [12, -11, 0], chest: [5, 26, 0], head: [-2, 2, 0] }],
      [0.35, { shift: [0.018, -0.078, 0.02], hips: [14, -3, 4], chest: [9, 10, -6] }],
      [0.42, { head: [3, 0, -2] }],
      [0.5, { shift: [0.01, -0.022, 0.02], hips: [13, 9, 2], chest: [5, -18, -3] }],
      [0.62, { shift: [0, 0.018, 0.02], hips: [11, 13, 0], chest: [2, -30, 0] }],
      [0.25, { leftFoot: [-0.015, 0, 0.6, -12, 4] }],
      [0.3, { leftFoot: [-0.015, 0, 0.6, 0, 4] }],
      [0.36, { leftFoot: [-0.015, 0, 0.6, 0, 4] }],
      [0.5, { leftFoot: [-0.015, 0, 0.6, 48, 4] }],
      [0.64, { leftFoot: [0, 0.18, 0.68, 88, 4] }],
      [0.8, { leftFoot: [0.005, 0.22, 1.1, 76, 4] }],
      [0.97, { leftFoot: [0.005, 0.19, 1.75, 20, 4] }],
      [1.12, { leftFoot: [-0.005, 0.12, 2.18, -20, 4] }],
    ]),
    [0.16, { leftHand: [0.36, -0.58, -0.36, 12], rightHand: [0.32, -0.28, 0.68, 14], wind: [28] }],
    [0.22, { blade: [66, -42, -10] }],
    [0.66, { leftHand: [0.2, -0.36, 0.62, 30], rightHand: [0.42, -0.62, -0.42, 14] }],
    [0.72, { blade: [2, -12, -14] }],
  ],
};
