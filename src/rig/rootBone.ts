import { Matrix4, type Object3D } from 'three';
import { Field } from '../controller/Field.js';
import type { Repertoire } from './Repertoire.js';
import { splitRootMotion } from './splitRootMotion.js';
import type { Target, Targets } from './Targets.js';

export interface RootMotionOptions {
  /** The bone that carries the motion. Default: the highest one that a clip leaves moved or turned. */
  readonly bone?: string;
  /** Whether turning about the vertical is taken too (default true), or stays in the pose. */
  readonly turn?: boolean;
  /** Play in place, and leave `animator.rootMotion` at zero. */
  readonly stripOnly?: boolean;
}

export interface RootBone {
  /** Its channels, or -1 where no clip has a track or the turn is not wanted. */
  readonly position: number;
  readonly rotation: number;
  readonly restPosition: readonly number[];
  /** From its parent's space to the space of the animator's root, where y is up. */
  readonly frame: readonly number[];
}

/** Less than this, in units or radians, is where a clip in place happens to end. */
const LEAST_MOTION = 1e-3;

export function findRootBone(
  finder: Targets,
  targets: readonly (Target | null)[],
  { curves, durations }: Repertoire,
  options: true | RootMotionOptions,
): RootBone | null {
  const field = new Field(options === true ? {} : options, 'rootMotion').only(['bone', 'turn', 'stripOnly']);
  const turn = field.get('turn').boolean(true);
  const describe = (node: Object3D): RootBone => {
    const channel = (property: string): number =>
      targets.findIndex((target) => target?.node === node && target.transform === property);
    return {
      position: channel('position'),
      rotation: turn ? channel('quaternion') : -1,
      restPosition: node.position.toArray(),
      frame: frameOf(node, finder.root).toArray(),
    };
  };

  const goesSomewhere = (bone: RootBone): boolean =>
    curves.some((clip, i) => {
      const total = splitRootMotion(clip, durations[i], bone).journey?.total;
      return total && Math.hypot(...total) > LEAST_MOTION;
    });
  const bone = field.get('bone').given
    ? finder.bone(field.get('bone').string(), 'Root motion needs it')
    : trunk(finder.root, targets).find((node) => goesSomewhere(describe(node)));
  if (bone === finder.root)
    field.fail('The clips move the root itself. Put it in a Group, and animate that.');
  return bone ? describe(bone) : null;
}

/** The animated nodes that carry most of the body, highest first. A hand that ends up elsewhere is no root. */
function trunk(root: Object3D, targets: readonly (Target | null)[]): Object3D[] {
  const moved = targets.flatMap((target) => (target?.transform ? target.node : []));
  const animated = new Set(moved);
  const carried = new Map<Object3D, number>();
  for (const node of animated) {
    for (let above: Object3D | null = node; above && above !== root.parent; above = above.parent) {
      carried.set(above, (carried.get(above) ?? 0) + 1);
    }
  }
  const isHighest = (node: Object3D): boolean => {
    for (let above = node.parent; above; above = above.parent) if (animated.has(above)) return false;
    return true;
  };
  const translates = (node: Object3D): boolean =>
    targets.some((target) => target?.node === node && target.transform === 'position');
  return [...animated]
    .filter((node) => (isHighest(node) || translates(node)) && carried.get(node)! * 2 >= animated.size)
    .sort((a, b) => carried.get(b)! - carried.get(a)!);
}

function frameOf(bone: Object3D, root: Object3D): Matrix4 {
  const frame = new Matrix4();
  for (let node = bone.parent; bone !== root && node && node !== root; node = node.parent) {
    const { matrixAutoUpdate, position, quaternion, scale, matrix } = node;
    frame.premultiply(matrixAutoUpdate ? new Matrix4().compose(position, quaternion, scale) : matrix);
  }
  return frame;
}
