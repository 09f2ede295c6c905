import { Quaternion, Vector3, type Object3D } from 'three';

class Transform {
  readonly position = new Vector3();
  readonly quaternion = new Quaternion();
  readonly scale = new Vector3();
}

function copy(to: Transform, from: Transform): void {
  to.position.copy(from.position);
  to.quaternion.copy(from.quaternion);
  to.scale.copy(from.scale);
}

/** Shows an object and all its bones between two simulation steps, so poses are smooth on any screen. */
export class Smoother {
  private readonly nodes: { node: Object3D; earlier: Transform; latest: Transform }[] = [];
  private primed = false;

  constructor(root: Object3D) {
    root.traverse((node) => this.nodes.push({ node, earlier: new Transform(), latest: new Transform() }));
  }

  /** Call before a step. */
  remember(): void {
    for (const { node, earlier } of this.nodes) copy(earlier, node);
    this.primed = true;
  }

  /** Call before drawing, and `restore` after. */
  blend(alpha: number): void {
    for (const { node, earlier, latest } of this.nodes) {
      copy(latest, node);
      if (!this.primed) continue;
      node.position.lerp(earlier.position, 1 - alpha);
      node.quaternion.slerp(earlier.quaternion, 1 - alpha);
      node.scale.lerp(earlier.scale, 1 - alpha);
    }
  }

  restore(): void {
    for (const { node, latest } of this.nodes) copy(node, latest);
  }
}
