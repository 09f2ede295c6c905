import type { ModelSource } from '../ModelSource.js';
import { BASIC_CLIPS, TOURNAMENT_CLIPS } from '../clips/index.js';
import { tipOf } from '../mesh/grip.js';
import { SIDES, Skeleton } from '../Skeleton.js';
import { chassis, GRIP, MALLET_LENGTH } from './chassis.js';
import { ROBOT_CLIP_NAMES } from './clipNames.js';

const LIMB_NAMES = {
  Shoulder: 'clavicle',
  UpperArm: 'upperarm',
  LowerArm: 'forearm',
  Hand: 'hand',
  UpperLeg: 'thigh',
  LowerLeg: 'shin',
  Foot: 'foot',
  Toes: 'toe',
};

/** The rival: top-heavy and long in the limb, sharing no bone or clip name with the knight. */
export const robot: ModelSource = {
  name: 'Robot',
  skeleton: new Skeleton({
    Root: [0, 0, 0],
    Hips: [0, 0.78, 0],
    Spine: [0, 0.86, 0],
    Chest: [0, 0.98, 0],
    Neck: [0, 1.34, 0],
    Head: [0, 1.42, 0],
    Eyes: [0, 1.595, 0.2],
    Plume: [0, 1.74, 0],
    Shoulder: [0.14, 1.24, 0],
    UpperArm: [0.34, 1.24, 0],
    LowerArm: [0.62, 1.24, 0],
    Hand: [0.9, 1.24, 0],
    UpperLeg: [0.135, 0.74, 0],
    LowerLeg: [0.135, 0.43, 0],
    Foot: [0.135, 0.12, 0],
    Toes: [0.135, 0.03, 0.11],
    Sword: GRIP,
    SwordTip: tipOf(GRIP, MALLET_LENGTH),
  }),
  parts: chassis,
  clips: BASIC_CLIPS,
  glow: 0x6dffe6,
  shortRotations: true,
  boneNames: {
    Root: 'base',
    Hips: 'pelvis',
    Spine: 'waist',
    Chest: 'torso',
    Neck: 'neck',
    Head: 'head',
    Eyes: 'eyes',
    Plume: 'antenna',
    Sword: 'mallet',
    SwordTip: 'mallet_tip',
    ...Object.fromEntries(
      SIDES.flatMap((side) =>
        Object.entries(LIMB_NAMES).map(([bone, name]) => [side + bone, `${name}_${side[0].toLowerCase()}`]),
      ),
    ),
  },
  clipNames: ROBOT_CLIP_NAMES,
};

/**
 * The robot's further clips, in a file that only the final downloads. That also leaves robot.glb as it was
 * released, which matters because a player's choices for the robot are stored under a hash of its bytes.
 */
export const robotTournament: ModelSource = {
  ...robot,
  name: 'Robot-tournament',
  parts: [],
  clips: TOURNAMENT_CLIPS,
};
