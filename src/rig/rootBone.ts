import { Matrix4, type Object3D } from 'three';
import { Field } from '../common/validation/Field.js';
import type { Repertoire } from './Repertoire.js';
import { splitRootMotion, type RootBone } from './splitRootMotion.js';
import type { Target, Targets } from './Targets.js';

export interface RootMotionOptions {
  /** The bone that carries the motion. Default: the highest one that a clip leaves moved or turned. */
  readonly bone?: string;
  /** Whether turning about the vertical is taken too (default true), or stays in the pose. */
  readonly turn?: boolean;
  /** Play in place, and leave `animator.rootMotion` at zero. */
  readonly stripOnly?: boolean;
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
      frame: frameOf(node, finder.root),
    };
  };

  const goesSomewhere = (bone: RootBone): boolean =>
    curves.some((clip, i) => {
      const total = splitRootMotion([...clip], durations[i], bone)?.total;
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
  const animated = new Set(targets.flatMap((target) => (target?.transform ? target.node : [])));
  const translated = new Set(targets.map((target) => target?.transform === 'position' && target.node));
  const found: Object3D[] = [];
  /** Returns how many animated nodes this one carries. */
  const visit = (node: Object3D, isHighest: boolean): number => {
    let carried = animated.has(node) ? 1 : 0;
    for (const child of node.children) carried += visit(child, isHighest && !animated.has(node));
    const mayCarry = translated.has(node) || (isHighest && animated.has(node));
    if (mayCarry && carried * 2 >= animated.size) found.unshift(node);
    return carried;
  };
  visit(root, true);
  return found;
}

function frameOf(node: Object3D, root: Object3D): Matrix4 {
  const { parent } = node;
  if (node === root || !parent || parent === root) return new Matrix4();
  if (parent.matrixAutoUpdate) parent.updateMatrix();
  return frameOf(parent, root).multiply(parent.matrix);
}
