import { Quaternion } from 'three';
import type { FlatClip } from './FlatClip.js';

/** A node's local transform takes this many numbers of a pose: rotation, position, scale. */
export const NODE_SIZE = 10;
export const OFFSETS = { quaternion: 0, position: 4, scale: 7 } as const;

const IDENTITY = [0, 0, 0, 1];

/** Local transforms in one buffer. It blends in the same order as the mixer, and so to the same pose. */
export class FlatPose {
  readonly values: Float64Array;
  /** The weight gathered so far, at the offset of each rotation and vector. */
  private readonly weights: Float64Array;
  /** A rotation on its way in, and then its share. */
  private readonly incoming = new Float64Array(5);

  constructor(private readonly rest: Float64Array) {
    this.values = rest.slice();
    this.weights = new Float64Array(rest.length);
  }

  reset(): void {
    this.values.set(this.rest);
    this.weights.fill(0);
  }

  blend({ search, rotations, vectors, stride, keys }: FlatClip, time: number, weight: number): void {
    const { values, weights, incoming } = this;
    search.find(time);
    const t = search.alpha;
    let from = search.key * stride;
    for (let i = 0; i < rotations.length; i++, from += 4) {
      const at = rotations[i];
      const to = from + stride;
      const isFirst = weights[at] === 0;
      const out = isFirst ? values : incoming;
      const start = isFirst ? at : 0;
      out[start] = keys[from] + (keys[to] - keys[from]) * t;
      out[start + 1] = keys[from + 1] + (keys[to + 1] - keys[from + 1]) * t;
      out[start + 2] = keys[from + 2] + (keys[to + 2] - keys[from + 2]) * t;
      out[start + 3] = keys[from + 3] + (keys[to + 3] - keys[from + 3]) * t;
      weights[at] += weight;
      if (isFirst) continue;
      incoming[4] = weight / weights[at];
      turnTowards(values, at, incoming);
    }
    for (let i = 0; i < vectors.length; i++) {
      const at = vectors[i];
      const part = weight / (weights[at] += weight);
      for (let j = at; j < at + 3; j++, from++) {
        values[j] += (keys[from] + (keys[from + stride] - keys[from]) * t - values[j]) * part;
      }
    }
  }

  /** Gives the rest pose whatever weight this clip's rotations and vectors still lack. */
  fillWithRest({ rotations, vectors }: FlatClip): void {
    const { values, weights, incoming, rest } = this;
    for (let i = 0; i < rotations.length; i++) {
      const at = rotations[i];
      if (weights[at] > 1 - 1e-9) continue;
      for (let j = 0; j < 4; j++) incoming[j] = rest[at + j];
      incoming[4] = 1 - weights[at];
      turnTowards(values, at, incoming);
      weights[at] = 1;
    }
    for (let i = 0; i < vectors.length; i++) {
      const at = vectors[i];
      for (let j = at; j < at + 3; j++) values[j] += (rest[j] - values[j]) * (1 - weights[at]);
      weights[at] = 1;
    }
  }

  /** Adds a clip of differences on top. */
  add({ search, rotations, vectors, stride, keys }: FlatClip, time: number, weight: number): void {
    const { values, incoming } = this;
    search.find(time);
    const t = search.alpha;
    let from = search.key * stride;
    for (let i = 0; i < rotations.length; i++) {
      for (let j = 0; j < 4; j++, from++) {
        difference[j] = IDENTITY[j];
        incoming[j] = keys[from] + (keys[from + stride] - keys[from]) * t;
      }
      incoming[4] = weight;
      turnTowards(difference, 0, incoming);
      const flat = values as unknown as number[];
      Quaternion.multiplyQuaternionsFlat(
        flat,
        rotations[i],
        flat,
        rotations[i],
        difference as unknown as number[],
        0,
      );
    }
    for (let i = 0; i < vectors.length; i++) {
      for (let j = vectors[i]; j < vectors[i] + 3; j++, from++) {
        values[j] += (keys[from] + (keys[from + stride] - keys[from]) * t) * weight;
      }
    }
  }
}

const difference = new Float64Array(4);

/** Turns the rotation at `at` towards `target`, by the share in its fifth place. */
function turnTowards(values: Float64Array, at: number, target: Float64Array): void {
  const dot =
    values[at] * target[0] +
    values[at + 1] * target[1] +
    values[at + 2] * target[2] +
    values[at + 3] * target[3];
  // A lerp lags a slerp before the middle and leads it after. This cubic is fitted to the difference.
  const gap = 1 - Math.abs(dot);
  const share = target[4];
  const t = share + gap * (1 / 3 + gap * (0.075 + gap * 0.049)) * share * (1 - share) * (1 - 2 * share);
  const signed = dot < 0 ? -t : t;
  const x = values[at] * (1 - t) + target[0] * signed;
  const y = values[at + 1] * (1 - t) + target[1] * signed;
  const z = values[at + 2] * (1 - t) + target[2] * signed;
  const w = values[at + 3] * (1 - t) + target[3] * signed;
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  values[at] = x * scale;
  values[at + 1] = y * scale;
  values[at + 2] = z * scale;
  values[at + 3] = w * scale;
}
