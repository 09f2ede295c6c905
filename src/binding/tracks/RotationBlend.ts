import { Quaternion } from 'three';
import { clamp01 } from '../../common/clamp01.js';

/**
 * A weighted mean of rotations that heeds their signs. While each is within half a turn of the mean so far, it is the
 * mixer's own result. Past that the mixer changes over to the short way round, and this carries on the long way.
 */
export class RotationBlend {
  readonly value = new Quaternion();
  weight = 0;

  /** The sign that puts a rotation on the near side of the mean so far. */
  nearSide(rotation: Quaternion): number {
    return this.weight > 0 && this.value.dot(rotation) < 0 ? -1 : 1;
  }

  /** The sign with which adding a rotation brings the mean nearest to a guide. */
  sideTowards(guide: Quaternion, rotation: Quaternion, weight: number): number {
    const [plus, minus] = [1, -1].map((side) => {
      const trial = new RotationBlend();
      trial.add(this.value, 1, this.weight);
      trial.add(rotation, side, weight);
      return Math.abs(trial.value.dot(guide));
    });
    return this.weight === 0 || plus >= minus ? 1 : -1;
  }

  add(rotation: Quaternion, side: number, weight: number): void {
    const { value } = this;
    const share = weight / (this.weight += weight);
    // A slerp's weights up to half a turn apart. Beyond it they stay as there, since a slerp's blow up at a full turn.
    const angle = Math.acos(clamp01(value.dot(rotation) * side));
    const own = angle > 1e-6 ? Math.sin((1 - share) * angle) : 1 - share;
    const theirs = side * (angle > 1e-6 ? Math.sin(share * angle) : share);
    value.set(
      value.x * own + rotation.x * theirs,
      value.y * own + rotation.y * theirs,
      value.z * own + rotation.z * theirs,
      value.w * own + rotation.w * theirs,
    );
    value.normalize();
  }
}
