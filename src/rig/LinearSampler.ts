import { Quaternion } from 'three';
import type { Sampler } from './Sampler.js';
import type { Timeline } from './Timeline.js';

/** Keys closer than this, about 50°, are near enough for a corrected lerp to stay within 0.01° of a slerp. */
const NEAR_KEYS = 0.9;

/** A lean stand-in for three's linear interpolants: it keeps no cursor, and rarely needs trigonometry. */
export class LinearSampler implements Sampler {
  resultBuffer: Float64Array = null!;
  /** The mixer sets this on every interpolant. Declaring it keeps all of these one shape. */
  settings: unknown = null;

  constructor(
    /** Null for a track that never changes. */
    private readonly timeline: Timeline | null,
    private readonly values: Float32Array,
    private readonly size: number,
    private readonly isRotation: boolean,
  ) {}

  evaluate(seconds: number): void {
    const { timeline, values, size, resultBuffer: out } = this;
    if (timeline && timeline.seconds !== seconds) {
      timeline.seconds = seconds;
      timeline.search();
    }
    const from = timeline ? timeline.key * size : 0;
    if (!timeline || timeline.alpha === 0) {
      for (let i = 0; i < size; i++) out[i] = values[from + i];
    } else if (this.isRotation) {
      turn(out, values, from, timeline);
    } else {
      const t = timeline.alpha;
      for (let i = 0; i < size; i++) out[i] = values[from + i] * (1 - t) + values[from + size + i] * t;
    }
  }
}

function turn(out: Float64Array, keys: Float32Array, a: number, { alpha }: Timeline): void {
  const b = a + 4;
  const dot =
    keys[a] * keys[b] + keys[a + 1] * keys[b + 1] + keys[a + 2] * keys[b + 2] + keys[a + 3] * keys[b + 3];
  const nearness = Math.abs(dot);
  if (nearness < NEAR_KEYS) {
    const flat = keys as unknown as number[];
    Quaternion.slerpFlat(out as unknown as number[], 0, flat, a, flat, b, alpha);
    return;
  }
  // A lerp lags a slerp before the middle and leads it after; this is the first term of the difference.
  const t = alpha + ((1 - nearness) / 3) * alpha * (1 - alpha) * (1 - 2 * alpha);
  const shareA = 1 - t;
  const shareB = dot < 0 ? -t : t;
  const x = keys[a] * shareA + keys[b] * shareB;
  const y = keys[a + 1] * shareA + keys[b + 1] * shareB;
  const z = keys[a + 2] * shareA + keys[b + 2] * shareB;
  const w = keys[a + 3] * shareA + keys[b + 3] * shareB;
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[0] = x * scale;
  out[1] = y * scale;
  out[2] = z * scale;
  out[3] = w * scale;
}
