import { Matrix4, type Object3D } from 'three';
import { NODE_SIZE, OFFSETS } from './FlatPose.js';

/** A matrix is stored as its three top rows. */
export const MATRIX_SIZE = 12;

/** A matrix that the bone texture holds for each member: a node's, times a fixed one. */
export interface Joint {
  readonly node: Object3D;
  readonly offset: Matrix4;
}

/** The hierarchy as arrays, cut down to the nodes that move a joint. It turns a pose into joint matrices. */
export class FlatSkeleton {
  /** Each node's place in a pose. Parents come first. */
  readonly places = new Map<Object3D, number>();
  readonly rest: Float64Array;
  /** Places in `worlds`, whose first matrix is the identity and stands for the root. */
  private readonly parents: Int32Array;
  private readonly anchors: Int32Array;
  private readonly offsets: Float64Array;
  private readonly worlds: Float64Array;

  constructor(root: Object3D, joints: readonly Joint[], moving: ReadonlySet<Object3D>) {
    const anchored = joints.map((joint) => anchor(joint, root, moving));
    const include = (node: Object3D): void => {
      if (node === root || this.places.has(node)) return;
      include(node.parent!);
      this.places.set(node, this.places.size);
    };
    for (const { node } of anchored) include(node);

    const nodes = [...this.places.keys()];
    const worldOf = (node: Object3D): number => ((this.places.get(node) ?? -1) + 1) * MATRIX_SIZE;
    this.parents = Int32Array.from(nodes, ({ parent }) => worldOf(parent!));
    this.anchors = Int32Array.from(anchored, ({ node }) => worldOf(node));
    this.offsets = Float64Array.from(anchored.flatMap(({ offset }) => topRows(offset)));
    this.worlds = new Float64Array((nodes.length + 1) * MATRIX_SIZE);
    this.worlds.set(topRows(new Matrix4()));
    this.rest = new Float64Array(nodes.length * NODE_SIZE);
    nodes.forEach((node, i) => {
      for (const part of ['quaternion', 'position', 'scale'] as const) {
        this.rest.set(node[part].toArray(), i * NODE_SIZE + OFFSETS[part]);
      }
    });
  }

  write(pose: Float64Array, out: Float32Array, start: number): void {
    this.composeWorlds(pose);
    const { worlds, anchors, offsets } = this;
    for (let joint = 0, o = 0; joint < anchors.length; joint++, o += MATRIX_SIZE) {
      for (let row = 0; row < MATRIX_SIZE; row += 4) {
        const from = anchors[joint] + row;
        const to = start + o + row;
        const a = worlds[from];
        const b = worlds[from + 1];
        const c = worlds[from + 2];
        out[to] = a * offsets[o] + b * offsets[o + 4] + c * offsets[o + 8];
        out[to + 1] = a * offsets[o + 1] + b * offsets[o + 5] + c * offsets[o + 9];
        out[to + 2] = a * offsets[o + 2] + b * offsets[o + 6] + c * offsets[o + 10];
        out[to + 3] = a * offsets[o + 3] + b * offsets[o + 7] + c * offsets[o + 11] + worlds[from + 3];
      }
    }
  }

  private composeWorlds(pose: Float64Array): void {
    const { worlds, parents } = this;
    for (let node = 0, p = 0; node < parents.length; node++, p += NODE_SIZE) {
      const x = pose[p];
      const y = pose[p + 1];
      const z = pose[p + 2];
      const w = pose[p + 3];
      // Dividing here saves normalizing each rotation as it is sampled.
      const s = 2 / (x * x + y * y + z * z + w * w);
      const m00 = (1 - s * (y * y + z * z)) * pose[p + 7];
      const m10 = s * (x * y + z * w) * pose[p + 7];
      const m20 = s * (x * z - y * w) * pose[p + 7];
      const m01 = s * (x * y - z * w) * pose[p + 8];
      const m11 = (1 - s * (x * x + z * z)) * pose[p + 8];
      const m21 = s * (y * z + x * w) * pose[p + 8];
      const m02 = s * (x * z + y * w) * pose[p + 9];
      const m12 = s * (y * z - x * w) * pose[p + 9];
      const m22 = (1 - s * (x * x + y * y)) * pose[p + 9];
      const px = pose[p + 4];
      const py = pose[p + 5];
      const pz = pose[p + 6];
      for (let row = 0; row < MATRIX_SIZE; row += 4) {
        const from = parents[node] + row;
        const to = (node + 1) * MATRIX_SIZE + row;
        const a = worlds[from];
        const b = worlds[from + 1];
        const c = worlds[from + 2];
        worlds[to] = a * m00 + b * m10 + c * m20;
        worlds[to + 1] = a * m01 + b * m11 + c * m21;
        worlds[to + 2] = a * m02 + b * m12 + c * m22;
        worlds[to + 3] = a * px + b * py + c * pz + worlds[from + 3];
      }
    }
  }
}

/** Moves a joint up to the nearest node that moves, taking the fixed ones on the way into its offset. */
function anchor(joint: Joint, root: Object3D, moving: ReadonlySet<Object3D>): Joint {
  const offset = joint.offset.clone();
  let { node } = joint;
  for (; node !== root && !moving.has(node); node = node.parent!) {
    offset.premultiply(new Matrix4().compose(node.position, node.quaternion, node.scale));
  }
  return { node, offset };
}

function topRows(matrix: Matrix4): number[] {
  return matrix.clone().transpose().toArray().slice(0, MATRIX_SIZE);
}
