import { Quaternion, Vector3, type Object3D } from 'three';
import { UP } from './splitRootMotion.js';

const step = new Vector3();
const twist = new Quaternion();

/** How far the clips moved and turned the character in the last update. */
export class RootMotion {
  /** Along the ground, in the root's own space as it stood when the update began. */
  readonly travel = new Vector3();
  /** Radians about the vertical; positive turns +z towards +x. */
  turn = 0;

  /** Moves and turns the animator's root, or a crowd's member. */
  applyTo(object: Pick<Object3D, 'position' | 'quaternion' | 'scale'>): void {
    object.position.add(step.copy(this.travel).multiply(object.scale).applyQuaternion(object.quaternion));
    object.quaternion.multiply(twist.setFromAxisAngle(UP, this.turn));
  }

  /** @internal */
  reset(): void {
    this.travel.set(0, 0, 0);
    this.turn = 0;
  }
}
