import { Box3, Matrix4, Sphere, Vector3, type Camera } from 'three';
import { checkNotNegative } from '../../common/validation/checks.js';
import { mustBe } from '../../common/validation/messages.js';
import type { Template } from '../template/readTemplate.js';
import { BoneTexture } from './BoneTexture.js';
import { CameraView } from './CameraView.js';
import type { Instance } from './Instance.js';
import { InstanceBuffer } from './InstanceBuffer.js';

const placement = new Matrix4();
const centre = new Vector3();
const sphere = new Sphere();

/** The settings of a `Crowd` that decide who is posed and drawn. */
export interface Culling {
  readonly camera: Camera | null;
  readonly shadowLength: number;
  readonly fullRateSize: number;
}

export function checkCulling({ camera, shadowLength, fullRateSize }: Culling): void {
  if (camera && !camera.isCamera)
    throw new TypeError(mustBe("The crowd's camera", 'a Camera or null', camera));
  if (shadowLength !== Infinity) checkNotNegative('shadowLength', shadowLength);
  checkNotNegative('fullRateSize', fullRateSize);
}

export interface DrawCounts {
  listed: number;
  inView: number;
  posed: number;
}

/**
 * What the GPU is given for a frame: the members' poses and places. Those in the camera's view come first, so its
 * pass draws the start of the list, and a shadow's pass draws all of it.
 */
export class DrawList {
  readonly bones: BoneTexture;
  instances = new InstanceBuffer(0);
  /** Seconds that the crowd has played. */
  clock = 0;
  /** Of the last frame. */
  readonly counts: DrawCounts = { listed: 0, inView: 0, posed: 0 };
  /** Whether some member is mirrored against the character. */
  hasMirrored = false;
  /** Poses since the last frame. */
  private posed = 0;
  private readonly view = new CameraView();

  constructor(
    readonly template: Template,
    readonly members: readonly Instance[],
    /** Holds the character in any pose, in its root's space. */
    readonly bounds: Sphere,
  ) {
    this.bones = new BoneTexture(template.joints.length);
  }

  /** Tells whether the buffers had to be replaced. */
  reserve(count: number): boolean {
    if (count <= this.instances.capacity) return false;
    this.instances = new InstanceBuffer(Math.max(count, Math.ceil(this.instances.capacity * 1.5)));
    this.bones.resize(this.instances.capacity);
    return true;
  }

  update({ camera, shadowLength, fullRateSize }: Culling, crowdMatrix: Matrix4): void {
    const { members, instances, bones, bounds, view, counts } = this;
    const { size, isMirrored } = this.template;
    if (camera) view.set(camera, crowdMatrix);
    let [first, last] = [0, members.length];
    for (let i = 0; i < members.length; i++) {
      const { position, quaternion, scale, tint, slot } = members[i];
      placement.compose(position, quaternion, scale);
      if (scale.x * scale.y * scale.z < 0 !== isMirrored) this.hasMirrored = true;
      const factor = Math.max(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
      const gap = camera
        ? view.distanceOutside(centre.copy(bounds.center).applyMatrix4(placement)) - bounds.radius * factor
        : 0;
      instances.write(gap > 0 ? --last : first++, placement, tint, i * bones.jointCount);
      if (gap > shadowLength * size * factor) slot.interval = Infinity;
      else slot.interval = camera ? view.poseIntervalAt(centre, size * factor, fullRateSize) : 0;
      this.poseIfDue(i);
    }
    counts.listed = members.length;
    counts.inView = first;
    counts.posed = this.posed;
    this.posed = 0;
    instances.upload();
    bones.upload();
  }

  poseIfDue(index: number): void {
    if (this.members[index].slot.isDue(this.clock)) this.pose(index);
  }

  pose(index: number): void {
    const { bones } = this;
    this.members[index].slot.refresh(this.clock, bones.rows, index * bones.rowSize);
    bones.changed = true;
    this.posed++;
  }

  placementOf(index: number, target: Matrix4): Matrix4 {
    const { position, quaternion, scale } = this.members[index];
    return target.compose(position, quaternion, scale);
  }

  /** Holds a member in any pose, in the crowd's space. */
  boundsOf(index: number, target: Sphere): Sphere {
    return target.copy(this.bounds).applyMatrix4(this.placementOf(index, placement));
  }

  /** Holds every member in any pose. */
  computeBox(): Box3 {
    const [whole, each] = [new Box3(), new Box3()];
    for (const index of this.members.keys()) whole.union(this.boundsOf(index, sphere).getBoundingBox(each));
    return whole;
  }
}
