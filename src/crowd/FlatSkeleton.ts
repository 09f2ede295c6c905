import { Matrix4, type Object3D } from 'three';
import {
  multiply,
  multiplyByLocal,
  multiplyEach,
  NODE_SIZE,
  OFFSETS,
  toRows,
  type Attachment,
} from './pose/affine.js';
import { Hierarchy } from './template/Hierarchy.js';
import { MATRIX_SIZE, type Joint } from './template/Joint.js';

export { MATRIX_SIZE, type Joint };

const IDENTITY = new Matrix4();

/** A node that moves, or the root. */
class FlatNode {
  /** Its matrix in the root's space, in the last pose. */
  readonly world = toRows(IDENTITY);
  /** The joints that it carries. */
  readonly joints: Attachment[] = [];

  constructor(
    readonly parentWorld: Float64Array,
    /** The fixed nodes between it and its parent, if they amount to anything. */
    readonly mount: Float64Array | null,
  ) {}
}

/** The hierarchy, cut down to the moving nodes that carry a joint. It turns a pose into joint matrices. */
export class FlatSkeleton {
  /** Each moving node's place in a pose. Parents come first. */
  readonly places = new Map<Object3D, number>();
  readonly rest: Float64Array;
  private readonly root = new FlatNode(toRows(IDENTITY), null);
  private readonly nodes: FlatNode[] = [];

  constructor(root: Object3D, joints: readonly Joint[], moving: ReadonlySet<Object3D>) {
    const hierarchy = new Hierarchy(root, moving);
    joints.forEach((joint, i) => {
      const { node, offset } = hierarchy.anchor(joint);
      this.include(node, hierarchy).joints.push({ matrix: toRows(offset), start: i * MATRIX_SIZE });
    });
    this.rest = new Float64Array(this.nodes.length * NODE_SIZE);
    for (const [node, i] of this.places) {
      for (const part of ['quaternion', 'position', 'scale'] as const) {
        this.rest.set(node[part].toArray(), i * NODE_SIZE + OFFSETS[part]);
      }
    }
  }

  write(pose: Float64Array, out: Float32Array, start: number): void {
    const { root, nodes } = this;
    multiplyEach(root.world, root.joints, out, start);
    for (let i = 0; i < nodes.length; i++) {
      const { parentWorld, mount, world, joints } = nodes[i];
      if (mount) multiply(parentWorld, mount, world);
      multiplyByLocal(mount ? world : parentWorld, pose, i * NODE_SIZE, world);
      multiplyEach(world, joints, out, start);
    }
  }

  private include(node: Object3D, hierarchy: Hierarchy): FlatNode {
    if (node === hierarchy.root) return this.root;
    if (!this.places.has(node)) {
      const { node: parent, offset } = hierarchy.mountOf(node);
      const mount = offset.equals(IDENTITY) ? null : toRows(offset);
      const flat = new FlatNode(this.include(parent, hierarchy).world, mount);
      this.places.set(node, this.nodes.push(flat) - 1);
    }
    return this.nodes[this.places.get(node)!];
  }
}
