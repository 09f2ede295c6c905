import type { Object3D, Quaternion, Vector3 } from 'three';
import type { Body, Mover } from '../playback/Body.js';
import type { Playback } from '../playback/Playback.js';
import { BoundProperty } from './BoundProperty.js';
import type { Fitting } from './Fitting.js';
import { Pose } from './Pose.js';
import { remember } from './remember.js';
import type { Slot } from './Slot.js';
import type { Target } from './Targets.js';

/**
 * Writes poses onto one body. Every animated property is compared with the pose, and not with the last one
 * written, so that what the caller did to a bone in between never piles up.
 */
export class Rig implements Body {
  private readonly shared: Pose;
  private readonly vectors: Vector3[] = [];
  private readonly rotations: Quaternion[] = [];
  /** Where each of those starts among the pose's values. */
  private readonly vectorStarts: number[] = [];
  private readonly rotationStarts: number[] = [];
  private readonly others: { property: BoundProperty; slot: Slot }[] = [];

  constructor(
    root: Object3D,
    fitting: Fitting,
    targets: readonly (Target | null)[],
    readonly mover: Mover | null,
  ) {
    this.shared = remember(fitting, [], () => new Pose(fitting));
    targets.forEach((target, channel) => {
      // The root is the caller's to place unless a clip really moves it.
      if (!target || (target.node === root && target.transform && !fitting.moves(channel))) return;
      const { outlet } = target;
      const slot = this.shared.slots[channel];
      if (outlet instanceof BoundProperty) {
        this.others.push({ property: outlet, slot });
      } else if ('w' in outlet) {
        this.rotations.push(outlet);
        this.rotationStarts.push(slot.start);
      } else {
        this.vectors.push(outlet);
        this.vectorStarts.push(slot.start);
      }
    });
  }

  /** With no playback, gives the rest pose back. */
  pose(playback?: Playback): void {
    this.shared.blend(playback);
    // Tracks can overlap, as `rotation[y]` and `quaternion` do. One that plays must be written last.
    this.writeOthers(false);
    this.writeVectors();
    this.writeRotations();
    this.writeOthers(true);
  }

  // These two mostly wait for memory, and the tighter the loop, the more bones are fetched at once.
  private writeVectors(): void {
    const { vectors, vectorStarts } = this;
    const { values } = this.shared;
    for (let i = 0; i < vectors.length; i++) {
      const v = vectors[i];
      const at = vectorStarts[i];
      if (v.x !== values[at] || v.y !== values[at + 1] || v.z !== values[at + 2]) v.fromArray(values, at);
    }
  }

  private writeRotations(): void {
    const { rotations, rotationStarts } = this;
    const { values } = this.shared;
    for (let i = 0; i < rotations.length; i++) {
      const q = rotations[i];
      const at = rotationStarts[i];
      if (q.x !== values[at] || q.y !== values[at + 1] || q.z !== values[at + 2] || q.w !== values[at + 3]) {
        q.fromArray(values, at);
      }
    }
  }

  private writeOthers(playing: boolean): void {
    for (const { property, slot } of this.others) {
      if (slot.weight > 0 === playing) property.write(slot.value);
    }
  }
}
