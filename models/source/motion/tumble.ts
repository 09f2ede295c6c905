import { Vector3 } from 'three';
import { SIDES, type Bone, type Point } from '../Skeleton.js';
import type { Pose } from './Pose.js';
import { turn, type PosedSkeleton } from './PosedSkeleton.js';

/** Spheres that stand for the body against the ground: a bone, the centre in its space, and the radius. */
const CONTACTS: (readonly [Bone, Point, number])[] = [
  ['Hips', [0, 0, 0], 0.2],
  ['Chest', [0, 0.05, 0], 0.22],
  ['Head', [0, 0.24, 0], 0.3],
  ...SIDES.flatMap(
    (side) =>
      [
        [`${side}Toes`, [0, 0, 0], 0.03],
        [`${side}Foot`, [0, -0.06, -0.02], 0.06],
        [`${side}LowerLeg`, [0, 0, 0], 0.08],
        [`${side}Hand`, [0, 0, 0], 0.06],
      ] as const,
  ),
];

/** Turns a solved pose as a whole, then rests its lowest point at the pose's height, whatever the build. */
export function tumble(figure: PosedSkeleton, { tumble: angles, air: [height] }: Pose): void {
  figure.rotations.get('Hips')!.premultiply(turn(...angles));
  const heights = CONTACTS.map(([bone, centre, radius]) => {
    const offset = new Vector3(...centre).applyQuaternion(figure.rotationInModel(bone));
    return figure.positionInModel(bone).y + offset.y - radius;
  });
  figure.translations.get('Hips')!.y += height - Math.min(...heights);
}
