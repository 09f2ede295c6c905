import type { Quaternion, Vector3 } from 'three';
import type { Accessor, Target } from './Targets.js';

/**
 * Undoes what the caller did to animated properties since the last pose. The mixer writes only values that
 * changed, so without this a turn added after each update would pile up on a bone that holds still.
 */
export class PoseKeeper {
  private readonly vectors: Vector3[] = [];
  private readonly rotations: Quaternion[] = [];
  private readonly others: { accessor: Accessor; kept: unknown[]; seen: unknown[] }[] = [];
  /** The vectors' values and then the rotations'. */
  private readonly kept: Float64Array;

  constructor(targets: readonly (Target | null)[]) {
    for (const target of targets) {
      if (!target) continue;
      if (target.property === 'other') this.others.push({ accessor: target.accessor, kept: [], seen: [] });
      else if (target.property === 'quaternion') this.rotations.push(target.node.quaternion);
      else this.vectors.push(target.node[target.property]);
    }
    this.kept = new Float64Array(this.vectors.length * 3 + this.rotations.length * 4);
    this.keep();
  }

  keep(): void {
    const { vectors, rotations, others, kept } = this;
    let at = 0;
    for (let i = 0; i < vectors.length; i++) {
      const v = vectors[i];
      kept[at++] = v.x;
      kept[at++] = v.y;
      kept[at++] = v.z;
    }
    for (let i = 0; i < rotations.length; i++) {
      const q = rotations[i];
      kept[at++] = q.x;
      kept[at++] = q.y;
      kept[at++] = q.z;
      kept[at++] = q.w;
    }
    for (let i = 0; i < others.length; i++) others[i].accessor.getValue(others[i].kept, 0);
  }

  /** Compares before it writes, since writing a rotation also recomputes its Euler angles. */
  restore(): void {
    const { vectors, rotations, kept } = this;
    let at = 0;
    for (let i = 0; i < vectors.length; i++, at += 3) {
      const v = vectors[i];
      if (v.x !== kept[at] || v.y !== kept[at + 1] || v.z !== kept[at + 2]) v.fromArray(kept, at);
    }
    for (let i = 0; i < rotations.length; i++, at += 4) {
      const q = rotations[i];
      if (q.x !== kept[at] || q.y !== kept[at + 1] || q.z !== kept[at + 2] || q.w !== kept[at + 3]) {
        q.fromArray(kept, at);
      }
    }
    for (let i = 0; i < this.others.length; i++) this.restoreOther(i);
  }

  private restoreOther(index: number): void {
    const { accessor, kept, seen } = this.others[index];
    accessor.getValue(seen, 0);
    for (let i = 0; i < kept.length; i++) if (seen[i] !== kept[i]) return accessor.setValue(kept, 0);
  }
}
