import { STANCE, type Clip, type Pose } from '../motion/Pose.js';
import { samplePose } from '../motion/samplePose.js';
import { run, walk } from './gaits.js';

/** A gait's pose as the left foot lands, for a body that has moved this far. */
export function leftLanding(gait: Clip, metres = 0): Pose {
  const pose = samplePose(gait, 0.25);
  const moved = ([out, lift, forward, pitch, toeOut]: Pose['leftFoot']) =>
    [out, lift, forward + metres, pitch, toeOut] as const;
  return { ...pose, leftFoot: moved(pose.leftFoot), rightFoot: moved(pose.rightFoot) };
}

/** Leans in, and steps off with the left foot while gathering speed. */
export const walkStart: Clip = {
  seconds: 0.4,
  frames: 12,
  speed: [0, 1],
  keys: [
    [0, STANCE],
    [0.15, { leftFoot: STANCE.leftFoot }],
    [0.35, { shift: [-0.03, -0.04, 0.02], hips: [5, -4, -3], chest: [8, 2, 4], head: [5, 0, 2] }],
    [0.58, { leftFoot: [0.015, 0.08, 0.22, 2, 7], rightFoot: [0.03, 0, -0.04, 2, 16] }],
    [1, leftLanding(walk, 0.2)],
  ],
};

/** Brings the trailing foot up, and rocks to rest. */
export const walkStop: Clip = {
  seconds: 0.4,
  frames: 12,
  keys: [
    [0, { ...samplePose(walk, 0.42), leftFoot: STANCE.leftFoot }],
    [0.28, { rightFoot: [0.02, 0.05, -0.08, 12, 12] }],
    [0.4, { shift: [0.015, -0.06, 0.03], chest: [9, 3, -2], head: [6, 0, 0], blade: [26, -22, -8] }],
    [0.52, { rightFoot: STANCE.rightFoot }],
    [0.74, { shift: [0, -0.03, -0.008], chest: [-2, 2, 0], head: [0, 0, 0], blade: [40, -24, -8] }],
    [1, STANCE],
  ],
};

const DRIVE = {
  shift: [-0.01, -0.11, 0.06],
  hips: [18, -8, 0],
  chest: [16, 16, 0],
  head: [12, 0, 0],
  leftHand: [0.42, -0.5, -0.3, 16],
  rightHand: [0.36, -0.3, 0.6, 16],
  blade: [70, -42, -10],
  eyes: [0.65],
} satisfies Partial<Pose>;

/** Drops low, and drives off the right foot. */
export const runStart: Clip = {
  seconds: 0.25,
  frames: 12,
  speed: [0, 3],
  keys: [
    [0, STANCE],
    [0.42, { ...DRIVE, leftFoot: [0.01, 0.1, 0.14, 24, 6], rightFoot: [0.03, 0, -0.04, 16, 16] }],
    [0.7, { leftFoot: [0, 0.12, 0.42, -8, 4], rightFoot: [0.03, 0, -0.04, 50, 16] }],
    [1, leftLanding(run, 0.375)],
  ],
};

const SKID = {
  shift: [0, -0.14, -0.08],
  hips: [-16, -14, 0],
  chest: [-8, -4, 0],
  head: [-6, 0, 0],
  leftHand: [0.5, -0.2, 0.66, 40],
  rightHand: [0.84, -0.1, 0.1, 10],
  blade: [60, -60, -10],
  leftFoot: [0.02, 0, 0.24, -32, 6],
  rightFoot: [0.03, 0, -0.04, 0, 16],
  eyes: [1.2],
} satisfies Partial<Pose>;

/** Digs a heel in and leans back; the top half carries on, and he stands up. */
export const brake: Clip = {
  seconds: 0.45,
  frames: 18,
  keys: [
    [0, { ...SKID, shift: [0, -0.08, -0.03], hips: [-6, -10, 0], chest: [2, 4, 0], wind: [40] }],
    [0.22, SKID],
    [0.46, { ...SKID, hips: [-12, -14, 0], chest: [-2, -4, 0], wind: [-4] }],
    [0.74, { shift: [0, -0.07, 0.01], hips: [3, -8, 0], chest: [11, 2, 0], head: [9, 0, 0] }],
    [0.74, { leftFoot: [0.03, 0.04, 0.13, -4, 8], blade: [30, -28, -8] }],
    [1, STANCE],
  ],
};

/** A hop out of the skid and into the run. It does not rotate: the game turns him while he is in the air. */
export const turn: Clip = {
  seconds: 0.3,
  frames: 14,
  keys: [
    [0, SKID],
    [0.4, { shift: [0, 0.05, 0], hips: [4, 0, 0], chest: [4, 0, 0], head: [0, 0, 0], wind: [50] }],
    [0.4, { leftFoot: [0, 0.2, 0.1, 14, 6], rightFoot: [0.01, 0.13, -0.08, 36, 8] }],
    [0.4, { leftHand: [0.75, -0.35, 0.2, 24], rightHand: [0.78, -0.3, 0.3, 14], blade: [44, -64, -14] }],
    [0.78, { ...DRIVE, leftFoot: [0, 0.1, 0.16, -4, 4], rightFoot: [0, 0, -0.2, 44, 6] }],
    [1, leftLanding(run)],
  ],
};
