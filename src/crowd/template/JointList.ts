import { Box3, type Matrix4, type Object3D } from 'three';
import { quote } from '../../common/validation/messages.js';
import type { Joint } from './Joint.js';

/** Numbers the joints of a character. Meshes that share a skeleton share its joints. */
export class JointList {
  readonly list: Joint[] = [];
  private readonly inside = new Set<Object3D>();

  constructor(root: Object3D) {
    root.traverse((node) => this.inside.add(node));
  }

  indexOf(node: Object3D, offset: Matrix4): number {
    if (!this.inside.has(node)) {
      throw new Error(`The bone ${quote(node.name)} is outside the root. Clone with SkeletonUtils.clone.`);
    }
    const known = this.list.findIndex((joint) => joint.node === node && joint.offset.equals(offset));
    return known >= 0 ? known : this.list.push({ node, offset, bounds: new Box3() }) - 1;
  }
}
