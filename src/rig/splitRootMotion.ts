import { Matrix4, Quaternion, Vector3 } from 'three';
import { adjusted, valueAt, type Curve } from './Curve.js';
import { Timeline } from './Timeline.js';

/** Curved and turning paths are followed in straight pieces this many to the second. */
const SAMPLES_PER_SECOND = 240;
const MOST_SAMPLES = 20_000;
/** A bone that tips over further than this, as in a roll, has no heading to speak of. */
const LEAST_UPRIGHTNESS = 0.3;
const UP = new Vector3(0, 1, 0);

/** Where a clip takes its character. */
export interface Journey {
  readonly timeline: Timeline;
  /** At each time, the x, z and turn so far. Travel is summed in the character's own, turning, frame. */
  readonly values: Float64Array;
  /** The same for one whole cycle. */
  readonly total: readonly number[];
  readonly turns: boolean;
}

interface Bone {
  readonly position: number;
  readonly rotation: number;
  readonly restPosition: readonly number[];
  readonly frame: readonly number[];
}

/** Parts a clip into a journey and curves that stay at the first frame's place and heading. */
export function splitRootMotion(
  curves: readonly (Curve | undefined)[],
  duration: number,
  bone: Bone,
): { curves: readonly (Curve | undefined)[]; journey: Journey | null } {
  const [position, rotation] = [curves[bone.position], curves[bone.rotation]];
  const moves = position && !position.isConstant;
  if (!moves && !(rotation && !rotation.isConstant)) return { curves, journey: null };
  const frame = new Matrix4().fromArray(bone.frame);
  const times = sampleTimes(duration, [position, rotation]);
  const places = times.map((time) =>
    new Vector3().fromArray(position ? valueAt(position, time) : bone.restPosition).applyMatrix4(frame),
  );
  const heading = rotation && !rotation.isConstant ? new Heading(rotation, frame) : null;
  const yaws = heading?.follow(times) ?? null;

  const stripped = [...curves];
  if (moves) stripped[bone.position] = adjusted(position, holdInPlace(places[0], frame));
  if (yaws) stripped[bone.rotation] = adjusted(rotation!, (value) => heading!.remove(value));
  return { curves: stripped, journey: journeyOf(times, places, yaws ?? times.map(() => 0)) };
}

function sampleTimes(duration: number, curves: readonly (Curve | undefined)[]): number[] {
  const count = Math.min(Math.ceil(duration * SAMPLES_PER_SECOND), MOST_SAMPLES);
  const grid = Array.from({ length: count }, (_, i) => (duration * i) / count);
  const keys = curves
    .flatMap((curve) => Array.from(curve?.timeline.times ?? []))
    .filter((t) => t > 0 && t < duration);
  return [...new Set([...grid, ...keys, duration])].sort((a, b) => a - b);
}

function holdInPlace(start: Vector3, frame: Matrix4): (value: Float64Array) => void {
  const inverse = frame.clone().invert();
  const place = new Vector3();
  return (value) => {
    place
      .fromArray(value)
      .applyMatrix4(frame)
      .setX(start.x)
      .setZ(start.z)
      .applyMatrix4(inverse)
      .toArray(value);
  };
}

function journeyOf(times: number[], places: readonly Vector3[], yaws: readonly number[]): Journey {
  // The character turns about its own origin, which the bone need not stand on.
  const origins = places.map((place, i) => place.clone().sub(places[0].clone().applyAxisAngle(UP, yaws[i])));
  const values = new Float64Array(times.length * 3);
  const sum = new Vector3();
  for (let i = 1; i < times.length; i++) {
    const stride = origins[i].clone().sub(origins[i - 1]);
    sum.add(stride.applyAxisAngle(UP, -(yaws[i] + yaws[i - 1]) / 2));
    values.set([sum.x, sum.z, yaws[i]], i * 3);
  }
  const total = Array.from(values.slice(-3));
  return {
    timeline: new Timeline(Float64Array.from(times)),
    values,
    total,
    turns: yaws.some((yaw) => Math.abs(yaw) > 1e-9),
  };
}

/** The part of a bone's rotation, since its first frame, that is about the vertical. */
class Heading {
  /** The vertical, in the space of the bone's parent. */
  private readonly up: Vector3;
  private readonly firstInverse: Quaternion;
  private readonly rotation = new Quaternion();
  private readonly twist = new Quaternion();

  constructor(
    private readonly curve: Curve,
    frame: Matrix4,
  ) {
    this.up = UP.clone().transformDirection(frame.clone().invert());
    if (frame.determinant() < 0) this.up.negate();
    this.firstInverse = new Quaternion().fromArray(valueAt(curve, 0)).normalize().invert();
  }

  /** Radians at each time, counting whole turns; null if the bone tips over. */
  follow(times: readonly number[]): number[] | null {
    const yaws: number[] = [];
    for (const time of times) {
      const { x, y, z, w } = this.findTwist(valueAt(this.curve, time));
      if (this.twist.length() < LEAST_UPRIGHTNESS) return null;
      const yaw = 2 * Math.atan2(x * this.up.x + y * this.up.y + z * this.up.z, w);
      const wholeTurns = Math.round(((yaws.at(-1) ?? 0) - yaw) / (2 * Math.PI));
      yaws.push(yaw + 2 * Math.PI * wholeTurns);
    }
    return yaws;
  }

  remove(value: Float64Array): void {
    this.findTwist(value).normalize().invert().multiply(this.rotation).toArray(value);
  }

  private findTwist(value: ArrayLike<number>): Quaternion {
    const { up, twist } = this;
    twist.multiplyQuaternions(this.rotation.fromArray(value), this.firstInverse);
    const along = twist.x * up.x + twist.y * up.y + twist.z * up.z;
    return twist.set(up.x * along, up.y * along, up.z * along, twist.w);
  }
}
