/** The bones of a humanoid that can be named in a profile. */
export const HUMAN_BONES = [
  'Hips',
  'Spine',
  'Chest',
  'Neck',
  'Head',
  'LeftShoulder',
  'LeftUpperArm',
  'LeftLowerArm',
  'LeftHand',
  'LeftUpperLeg',
  'LeftLowerLeg',
  'LeftFoot',
  'LeftToes',
  'RightShoulder',
  'RightUpperArm',
  'RightLowerArm',
  'RightHand',
  'RightUpperLeg',
  'RightLowerLeg',
  'RightFoot',
  'RightToes',
] as const;

export type HumanBone = (typeof HUMAN_BONES)[number];

/** A node's name for each bone that was found wrongly, or null for one that the body does not have. */
export type BoneCorrections = { [bone in HumanBone]?: string | null };
