import {
  AnimationClip,
  Bone,
  BoxGeometry,
  Euler,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { CharacterModel } from 'three-animator/character';
import { knight } from './Actor.js';

/** A bone's name, its parent's, and its place in the bind pose. */
export type Joint = [name: string, parent: string, x: number, y: number, z: number];
/** Each bone's keys over one second: degrees about x, or about x, y and z. */
export type Keys = Record<string, (number | number[])[]>;

/** Repeats joints for both sides. A `*` stands for the side. */
export const sided = (joints: Joint[]): Joint[] =>
  ['Left', 'Right'].flatMap((side) =>
    joints.map(([name, parent, x, y, z]): Joint => [
      name.replace('*', side),
      parent.replace('*', side),
      side === 'Left' ? x : -x,
      y,
      z,
    ]),
  );

export const JOINTS: Joint[] = [
  ['Hips', '', 0, 1, 0],
  ['Spine', 'Hips', 0, 1.1, 0],
  ['Chest', 'Spine', 0, 1.3, 0],
  ['Neck', 'Chest', 0, 1.5, 0],
  ['Head', 'Neck', 0, 1.6, 0],
  ...sided([
    ['*Shoulder', 'Chest', 0.05, 1.45, 0],
    ['*UpperArm', '*Shoulder', 0.2, 1.45, 0],
    ['*LowerArm', '*UpperArm', 0.48, 1.45, 0],
    ['*Hand', '*LowerArm', 0.73, 1.45, 0],
    ['*UpperLeg', 'Hips', 0.1, 0.95, 0],
    ['*LowerLeg', '*UpperLeg', 0.1, 0.5, 0],
    ['*Foot', '*LowerLeg', 0.1, 0.09, 0],
    ['*Toes', '*Foot', 0.1, 0.03, 0.13],
  ]),
];

export const FINGERS = sided(
  Object.entries({ Thumb: 0.05, Index: 0.03, Middle: 0.01, Ring: -0.01, Pinky: -0.03 }).flatMap(
    ([finger, z]) =>
      [0, 1, 2].map((at): Joint => {
        const [x, spread] = finger === 'Thumb' ? [0.75 + at * 0.02, at * 0.02] : [0.82 + at * 0.03, 0];
        return [`*${finger}${at + 1}`, at ? `*${finger}${at}` : '*Hand', x, 1.45, z + spread];
      }),
  ),
);

export const ARMS: Keys = {
  LeftUpperArm: [
    [30, 0, -70],
    [-30, 0, -70],
    [30, 0, -70],
  ],
  RightUpperArm: [[0, 0, 70]],
};
export const LEGS: Keys = {
  LeftUpperLeg: [-35, 0, 30, 0, -35],
  RightUpperLeg: [30, 0, -35, 0, 30],
  LeftLowerLeg: [10, 10, 30, 80, 10],
  RightLowerLeg: [30, 80, 10, 10, 30],
};

export const rotation = (degrees: number | number[]) =>
  new Quaternion().setFromEuler(new Euler(...([degrees].flat().map(MathUtils.degToRad) as [number])));

interface StickOptions {
  joints?: Joint[];
  /** The name that the file would have written for a bone. */
  rename?: (name: string) => string;
  clips?: Record<string, Keys>;
  /** Changes the scene after it is bound. */
  edit?: (scene: Group) => void;
}

/** A model of any skeleton, with a small cube on each joint. */
export function stickFigure({
  joints = JOINTS,
  rename = (name) => name,
  clips = {},
  edit,
}: StickOptions = {}): CharacterModel {
  const armature = Object.assign(new Group(), { name: 'Armature', userData: { name: 'Armature' } });
  const bones = joints.map(([name]) => Object.assign(new Bone(), { name, userData: { name: rename(name) } }));
  const placeOf = (name: string) =>
    new Vector3(...((joints.find(([other]) => other === name)?.slice(2) ?? []) as number[]));
  const cubes = joints.map(([name, parent], index) => {
    (bones.find((bone) => bone.name === parent) ?? armature).add(bones[index]);
    bones[index].position.copy(placeOf(name).sub(placeOf(parent)));
    return new BoxGeometry(0.06, 0.06, 0.06)
      .translate(...placeOf(name).toArray())
      .setAttribute('skinIndex', new Uint16BufferAttribute(Array(24).fill([index, 0, 0, 0]).flat(), 4))
      .setAttribute('skinWeight', new Float32BufferAttribute(Array(24).fill([1, 0, 0, 0]).flat(), 4));
  });
  const skin = Object.assign(new SkinnedMesh(mergeGeometries(cubes)), {
    name: 'Skin',
    userData: { name: 'Skin' },
  });
  const scene = new Group().add(armature, skin);
  scene.updateMatrixWorld(true);
  skin.bind(new Skeleton(bones));
  edit?.(scene);
  scene.updateMatrixWorld(true);

  const clipOf = ([name, tracks]: [string, Keys]) =>
    new AnimationClip(
      name,
      1,
      Object.entries(tracks).map(([bone, keys]) => {
        const times = keys.map((_, key) => key / (keys.length - 1 || 1));
        return new QuaternionKeyframeTrack(
          `${bone}.quaternion`,
          times,
          keys.flatMap((key) => rotation(key).toArray()),
        );
      }),
    );
  const names = bones.map(({ name }) => name);
  return {
    ...knight,
    name: 'stick',
    scene,
    clips: Object.entries(clips).map(clipOf),
    bones: names,
    parts: ['Skin'],
  };
}
