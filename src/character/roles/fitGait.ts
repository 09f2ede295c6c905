import { MathUtils, type AnimationClip } from 'three';
import type { Body } from '../body/measureBody.js';
import { closeLoop } from '../motion/loops.js';
import { measureGait } from '../motion/measureGait.js';
import type { Travelling } from '../motion/removeTravel.js';
import { resample } from '../motion/resample.js';

/** Metres a second at which the walk and run roles keep their feet planted. */
export const GAIT_SPEEDS = { walk: 1, run: 3 };
const LEFT_FOOTFALL = 0.25;
/** The seconds that a stride may take. Beyond these, sliding feet look better than a blur or slow motion. */
const STRIDE_SECONDS = { walk: [0.4, 1.5], run: [0.3, 0.95] } as const;

export interface FittedGait {
  clip: AnimationClip;
  /** Metres a second before fitting, or null if nothing in the clip steps or travels. */
  speed: number | null;
}

/** Retimes a loop to its role's speed and turns it to a common phase, so that any walk and run blend. */
export function fitGait(
  body: Body,
  metres: number,
  role: 'walk' | 'run',
  { clip, travelAt }: Travelling,
): FittedGait {
  const loop = closeLoop(clip);
  const gait = measureGait(body, loop);
  const heightsPerSecond = travelAt ? travelAt(1).length() / clip.duration : gait?.speed;
  if (!heightsPerSecond) return { clip: loop, speed: null };

  const speed = heightsPerSecond * metres;
  const { landing = LEFT_FOOTFALL, strides = 1 } = gait ?? {};
  const [shortest, longest] = STRIDE_SECONDS[role];
  const seconds = MathUtils.clamp((loop.duration * speed) / GAIT_SPEEDS[role] / strides, shortest, longest);
  const fitsAlready =
    Math.abs(seconds / loop.duration - 1) < 0.05 && Math.abs(landing - LEFT_FOOTFALL) < 0.04;
  if (fitsAlready) return { clip: loop, speed };
  const phaseAt = (fraction: number): number =>
    MathUtils.euclideanModulo(landing + (fraction - LEFT_FOOTFALL) / strides, 1);
  return { clip: closeLoop(resample(loop, seconds, phaseAt)), speed };
}
