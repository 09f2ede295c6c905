import { Vector3, type Matrix4 } from 'three';
import { adjusted, inverseOfFirst, valueAt, type Curve } from './Curve.js';
import { multiply } from './interpolate.js';
import { Timeline } from './Timeline.js';

/** Curved and turning paths are followed in straight pieces this many to the second. */
const SAMPLES_PER_SECOND = 240;
const MOST_SAMPLES = 20_000;
/** A bone that tips over further than this, as in a roll, has no heading to speak of. */
const LEAST_UPRIGHTNESS = 0.3;
export const UP = new Vector3(0, 1, 0);

/** Where a clip takes its character. */
export interface Journey {
  readonly timeline: Timeline;
  /** At each time, the x, z and turn so far. Travel is summed in the character's own, turning, frame. */
  readonly values: Float64Array;
  /** The same for one whole cycle. */
  readonly total: Float64Array;
  readonly turns: boolean;
}

export interface RootBone {
  /** Its channels, or -1 where no clip has a track or the turn is not wanted. */
  readonly position: number;
  readonly rotation: number;
  readonly restPosition: readonly number[];
  /** From its parent's space to the space of the animator's root, where y is up. */
  readonly frame: Matrix4;
}

/** Gives a clip's journey, and replaces its curves by ones that stay at the first frame's place and heading. */
export function splitRootMotion(
  curves: (Curve | undefined)[],
  duration: number,
  bone: RootBone,
): Journey | null {
  const { frame } = bone;
  const position = curves[bone.position];
  const rotation = curves[bone.rotation];
  const changing = [position, rotation].flatMap((curve) => (curve && !curve.isConstant ? curve : []));
  if (changing.length === 0) return null;
  const times = sampleTimes(duration, changing);
  const places = times.map((time) =>
    new Vector3().fromArray(position ? valueAt(position, time) : bone.restPosition).applyMatrix4(frame),
  );
  const turn = rotation && splitTurn(rotation, frame, times);
  if (position) curves[bone.position] = holdInPlace(position, frame, places[0]);
  if (turn) curves[bone.rotation] = turn.held;
  return journeyOf(times, places, turn?.yaws ?? times.map(() => 0));
}

function sampleTimes(duration: number, curves: readonly Curve[]): number[] {
  const count = Math.min(Math.ceil(duration * SAMPLES_PER_SECOND), MOST_SAMPLES);
  const grid = Array.from({ length: count }, (_, i) => (duration * i) / count);
  const keys = curves.flatMap((curve) => [...curve.timeline.times]).filter((t) => t > 0 && t < duration);
  return [...new Set([...grid, ...keys, duration])].sort((a, b) => a - b);
}

function holdInPlace(curve: Curve, frame: Matrix4, start: Vector3): Curve {
  const inverse = frame.clone().invert();
  const place = new Vector3();
  return adjusted(curve, (value) => {
    place.fromArray(value).applyMatrix4(frame);
    place.x = start.x;
    place.z = start.z;
    place.applyMatrix4(inverse).toArray(value);
  });
}

/**
 * Finds the part of a bone's rotation, since its first frame, that is about the vertical: in radians at each
 * time, counting whole turns. Null if the bone tips over.
 */
function splitTurn(
  curve: Curve,
  frame: Matrix4,
  times: readonly number[],
): { yaws: number[]; held: Curve } | null {
  const up = UP.clone().transformDirection(frame.clone().invert());
  const handedness = Math.sign(frame.determinant());
  const firstInverse = inverseOfFirst(curve);
  const yaws: number[] = [];
  for (const time of times) {
    const twist = valueAt(curve, time);
    multiply(twist, twist, firstInverse);
    const along = twist[0] * up.x + twist[1] * up.y + twist[2] * up.z;
    if (Math.hypot(along, twist[3]) < LEAST_UPRIGHTNESS) return null;
    const yaw = 2 * Math.atan2(along * handedness, twist[3]);
    yaws.push(yaw + 2 * Math.PI * Math.round(((yaws.at(-1) ?? 0) - yaw) / (2 * Math.PI)));
  }
  const twist = new Float64Array(4);
  const held = adjusted(curve, (value) => {
    multiply(twist, value, firstInverse);
    const along = twist[0] * up.x + twist[1] * up.y + twist[2] * up.z;
    const length = Math.sqrt(along * along + twist[3] * twist[3]);
    twist[0] = (-up.x * along) / length;
    twist[1] = (-up.y * along) / length;
    twist[2] = (-up.z * along) / length;
    twist[3] /= length;
    multiply(value, twist, value);
  });
  return { yaws, held };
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
  const timeline = new Timeline(Float64Array.from(times));
  return { timeline, values, total: values.slice(-3), turns: yaws.some((yaw) => Math.abs(yaw) > 1e-9) };
}
