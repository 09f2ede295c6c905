type Namer = (part: string, side: '' | 'Left' | 'Right') => string;

const from = (table: Record<string, string>, part: string) => table[part] ?? part;

const MIXAMO = {
  Chest: 'Spine2',
  UpperArm: 'Arm',
  LowerArm: 'ForeArm',
  UpperLeg: 'UpLeg',
  LowerLeg: 'Leg',
  Toes: 'ToeBase',
};
const RIGIFY = {
  Hips: 'spine',
  Spine: 'spine.001',
  Chest: 'spine.003',
  Neck: 'spine.004',
  Head: 'spine.006',
  UpperArm: 'upper_arm',
  LowerArm: 'forearm',
  UpperLeg: 'thigh',
  LowerLeg: 'shin',
  Toes: 'toe',
};
const UNREAL = {
  Hips: 'pelvis',
  Spine: 'spine_01',
  Chest: 'spine_03',
  Neck: 'neck_01',
  Shoulder: 'clavicle',
  UpperLeg: 'thigh',
  LowerLeg: 'calf',
  Toes: 'ball',
};
const BIPED = {
  Hips: 'Pelvis',
  Chest: 'Spine1',
  Shoulder: 'Clavicle',
  LowerArm: 'Forearm',
  UpperLeg: 'Thigh',
  LowerLeg: 'Calf',
  Toes: 'Toe0',
};
const JOINTS = {
  Shoulder: 'Collar',
  UpperArm: 'Shoulder',
  LowerArm: 'Elbow',
  Hand: 'Wrist',
  UpperLeg: 'Hip',
  LowerLeg: 'Knee',
  Foot: 'Ankle',
  Toes: 'Toe',
};

/** How each kind of rig spells a bone such as the left `UpperArm`. */
export const NAMINGS = {
  plain: (part, side) => side + part,
  'mixamorig:': (part, side) => `mixamorig:${side}${from(MIXAMO, part)}`,
  mixamorig: (part, side) => `mixamorig${side}${from(MIXAMO, part)}`,
  'mixamorig1:': (part, side) => `mixamorig1:${side}${from(MIXAMO, part)}`,
  rigify: (part, side) => `DEF-${from(RIGIFY, part).toLowerCase()}${side && `.${side[0]}`}`,
  unreal: (part, side) => `${from(UNREAL, part)}${side && `_${side[0]}`}`.toLowerCase(),
  vroid: (part, side) => `J_Bip_${side[0] ?? 'C'}_${part}`,
  biped: (part, side) => `Bip01 ${side && `${side[0]} `}${from(BIPED, part)}`,
  joints: (part, side) => `${side && `${side[0]}_`}${from(JOINTS, part)}`,
  unnamed: () => '',
  allTheSame: () => 'Bone',
} satisfies Record<string, Namer>;
