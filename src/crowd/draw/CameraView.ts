import { Frustum, Matrix4, type Camera, type Vector3 } from 'three';

/** A far member is posed once in this many sixtieths of a second, at the most. */
const MAX_POSE_STEPS = 4;

/** What a camera sees, in the space of the crowd's object. */
export class CameraView {
  private readonly frustum = new Frustum();
  private readonly toClipSpace = new Matrix4();
  /** The share of the view's height that one unit covers, at a depth of one. */
  private magnification = 0;

  set(camera: Camera, crowdMatrix: Matrix4): void {
    // A renderer brings its camera up to date only after the scene.
    camera.updateWorldMatrix(true, false);
    const { elements } = this.toClipSpace
      .multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
      .multiply(crowdMatrix);
    this.frustum.setFromProjectionMatrix(this.toClipSpace, camera.coordinateSystem, camera.reversedDepth);
    this.magnification = Math.hypot(elements[1], elements[5], elements[9]) / 2;
  }

  /** How far a point lies outside the view, by its worst side; 0 if it is inside. */
  distanceOutside(point: Vector3): number {
    const { planes } = this.frustum;
    let distance = 0;
    for (let i = 0; i < planes.length; i++) {
      const beyond = -planes[i].distanceToPoint(point);
      if (beyond > distance) distance = beyond;
    }
    return distance;
  }

  /**
   * Seconds between the poses of something of this height. It is 0 down to `fullRateSize` of the view's height, and
   * then grows in whole frames of 60 a second, since an uneven beat shows more than a slow one.
   */
  poseIntervalAt({ x, y, z }: Vector3, height: number, fullRateSize: number): number {
    const { elements } = this.toClipSpace;
    const depth = elements[3] * x + elements[7] * y + elements[11] * z + elements[15];
    const steps = Math.ceil((fullRateSize * depth) / (height * this.magnification));
    return steps > 1 ? Math.min(steps, MAX_POSE_STEPS) / 60 : 0;
  }
}
