// The matrix sums of a crowd's inner loop. A matrix here is its three top rows, as the bone texture holds it.
import type { Matrix4 } from 'three';
import { MATRIX_SIZE } from '../template/Joint.js';
import { createDoubles, writeDoubles } from './createDoubles.js';

/** A node's local transform takes this many numbers of a pose: rotation, position, scale. */
export const NODE_SIZE = 10;
export const OFFSETS = { quaternion: 0, position: 4, scale: 7 } as const;

/** A fixed matrix, and where its product with a moving one goes. */
export interface Attachment {
  readonly matrix: number[];
  readonly start: number;
}

export function toRows(matrix: Matrix4): number[] {
  return writeDoubles(createDoubles(MATRIX_SIZE), matrix.clone().transpose().elements.slice(0, MATRIX_SIZE));
}

/** `out` = `parent` × the local transform at `at` in a pose. `out` may be `parent`. */
export function multiplyByLocal(parent: number[], pose: number[], at: number, out: number[]) {
  // prettier-ignore
  const x = pose[at], y = pose[at + 1], z = pose[at + 2], w = pose[at + 3],
    px = pose[at + 4], py = pose[at + 5], pz = pose[at + 6],
    sx = pose[at + 7], sy = pose[at + 8], sz = pose[at + 9];
  // Dividing here saves normalizing each rotation as it is sampled.
  const s = 2 / (x * x + y * y + z * z + w * w);
  // prettier-ignore
  const m00 = (1 - s * (y * y + z * z)) * sx, m01 = s * (x * y - z * w) * sy, m02 = s * (x * z + y * w) * sz,
    m10 = s * (x * y + z * w) * sx, m11 = (1 - s * (x * x + z * z)) * sy, m12 = s * (y * z - x * w) * sz,
    m20 = s * (x * z - y * w) * sx, m21 = s * (y * z + x * w) * sy, m22 = (1 - s * (x * x + y * y)) * sz;
  for (let row = 0; row < MATRIX_SIZE; row += 4) {
    const a = parent[row];
    const b = parent[row + 1];
    const c = parent[row + 2];
    out[row] = a * m00 + b * m10 + c * m20;
    out[row + 1] = a * m01 + b * m11 + c * m21;
    out[row + 2] = a * m02 + b * m12 + c * m22;
    out[row + 3] = a * px + b * py + c * pz + parent[row + 3];
  }
}

/** Writes `left` × each attachment to `out`, from `base` on. Reading `left` once for them all is most of the speed. */
export function multiplyEach(
  left: number[],
  attachments: readonly Attachment[],
  out: Float32Array,
  base: number,
): void {
  // prettier-ignore
  const a0 = left[0], a1 = left[1], a2 = left[2], a3 = left[3],
    b0 = left[4], b1 = left[5], b2 = left[6], b3 = left[7],
    c0 = left[8], c1 = left[9], c2 = left[10], c3 = left[11];
  for (let i = 0; i < attachments.length; i++) {
    const { matrix, start } = attachments[i];
    const to = base + start;
    // prettier-ignore
    const x0 = matrix[0], x1 = matrix[1], x2 = matrix[2], x3 = matrix[3],
      y0 = matrix[4], y1 = matrix[5], y2 = matrix[6], y3 = matrix[7],
      z0 = matrix[8], z1 = matrix[9], z2 = matrix[10], z3 = matrix[11];
    out[to] = a0 * x0 + a1 * y0 + a2 * z0;
    out[to + 1] = a0 * x1 + a1 * y1 + a2 * z1;
    out[to + 2] = a0 * x2 + a1 * y2 + a2 * z2;
    out[to + 3] = a0 * x3 + a1 * y3 + a2 * z3 + a3;
    out[to + 4] = b0 * x0 + b1 * y0 + b2 * z0;
    out[to + 5] = b0 * x1 + b1 * y1 + b2 * z1;
    out[to + 6] = b0 * x2 + b1 * y2 + b2 * z2;
    out[to + 7] = b0 * x3 + b1 * y3 + b2 * z3 + b3;
    out[to + 8] = c0 * x0 + c1 * y0 + c2 * z0;
    out[to + 9] = c0 * x1 + c1 * y1 + c2 * z1;
    out[to + 10] = c0 * x2 + c1 * y2 + c2 * z2;
    out[to + 11] = c0 * x3 + c1 * y3 + c2 * z3 + c3;
  }
}

/** `out` = `left` × `right`, for the rare fixed matrix between two moving nodes. */
export function multiply(left: number[], right: number[], out: number[]): void {
  for (let row = 0; row < MATRIX_SIZE; row += 4) {
    for (let column = 0; column < 4; column++) {
      out[row + column] =
        left[row] * right[column] + left[row + 1] * right[column + 4] + left[row + 2] * right[column + 8];
    }
    out[row + 3] += left[row + 3];
  }
}
