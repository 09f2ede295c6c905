import { Quaternion } from 'three';

/** Rotations nearer than this, about 28°, are near enough for a corrected lerp to be within 0.01° of a slerp. */
const NEAR = 0.97;

/** The share of the way from one value to another. Like a `Span`, it is an object so that it is never boxed. */
export interface Progress {
  alpha: number;
}

/** Moves `value` part of the way to the one that starts at `at` in `to`. */
export function lerp(value: Float64Array, to: ArrayLike<number>, at: number, { alpha }: Progress): void {
  for (let i = 0; i < value.length; i++) value[i] = value[i] * (1 - alpha) + to[at + i] * alpha;
}

/** The same for a rotation, by the short way. */
export function slerp(value: Float64Array, to: ArrayLike<number>, at: number, { alpha }: Progress): void {
  const dot = value[0] * to[at] + value[1] * to[at + 1] + value[2] * to[at + 2] + value[3] * to[at + 3];
  const nearness = Math.abs(dot);
  // A lerp lags a slerp before the middle and leads it after; this is the first term of the difference.
  let theirs = alpha + ((1 - nearness) / 3) * alpha * (1 - alpha) * (1 - 2 * alpha);
  let own = 1 - theirs;
  if (nearness < NEAR) {
    const angle = Math.acos(nearness);
    theirs = Math.sin(alpha * angle);
    own = Math.sin((1 - alpha) * angle);
  }
  if (dot < 0) theirs = -theirs;
  const x = value[0] * own + to[at] * theirs;
  const y = value[1] * own + to[at + 1] * theirs;
  const z = value[2] * own + to[at + 2] * theirs;
  const w = value[3] * own + to[at + 3] * theirs;
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1);
  value[0] = x * scale;
  value[1] = y * scale;
  value[2] = z * scale;
  value[3] = w * scale;
}

/** Writes the rotation `a` × `b` into `out`, which may be either of them. */
export function multiply(out: Float64Array, a: Float64Array, b: Float64Array): void {
  // three's types ask for plain arrays, though it takes any.
  Quaternion.multiplyQuaternionsFlat(out as never, 0, a as never, 0, b as never, 0);
}
