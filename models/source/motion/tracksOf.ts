import { MathUtils } from 'three';
import type { Bone } from '../Skeleton.js';
import type { PosedSkeleton } from './PosedSkeleton.js';
import type { Clip } from './Pose.js';

export interface Track {
  bone: Bone;
  path: 'translation' | 'rotation' | 'scale';
  /** Evenly spaced over the clip, or just one if it never changes. */
  values: number[][];
}

/**
 * The tracks that a baked clip needs. A posed bone keeps its track even while it holds still, or
 * a layer below would show through; the root and an additive clip have only those that move.
 */
export function tracksOf(figures: PosedSkeleton[], clip: Clip): Track[] {
  const tracks: Track[] = [];
  const fields = { translation: 'translations', rotation: 'rotations', scale: 'scales' } as const;
  for (const path of ['translation', 'rotation', 'scale'] as const) {
    for (const bone of figures[0][fields[path]].keys()) {
      const values = figures.map((figure) => [...figure[fields[path]].get(bone)!]);
      if (path === 'rotation') alignSigns(values);
      const moves = values.some((value) => value.some((number, k) => Math.abs(number - values[0][k]) > 1e-5));
      if (moves) tracks.push({ bone, path, values: thin(values, toleranceOf(bone, path)) });
      else if (!clip.additive && bone !== 'Root') tracks.push({ bone, path, values: [values[0]] });
    }
  }
  return tracks;
}

/**
 * How far a track may stray from its frames. In a quaternion, 0.001 is about a tenth of a degree.
 * The legs are held closest, since their error shows as a sliding foot.
 */
function toleranceOf(bone: Bone, path: Track['path']): number {
  if (path === 'translation') return 0.001;
  if (/Plume|Cape|Eyes/.test(bone)) return 0.025;
  return /Hips|Leg|Foot/.test(bone) ? 0.003 : 0.012;
}

/** Keeps every nth frame, for the greatest n at which those between can be interpolated. */
function thin(values: number[][], tolerance: number): number[][] {
  const frames = values.length - 1;
  const fits = (stride: number) =>
    values.slice(0, -1).every((value, frame) => {
      const past = frame % stride;
      const [from, to] = [values[frame - past], values[frame - past + stride]];
      const errors = value.map((number, k) => number - MathUtils.lerp(from[k], to[k], past / stride));
      return Math.hypot(...errors) < tolerance;
    });
  let stride = frames;
  while (frames % stride !== 0 || !fits(stride)) stride--;
  return values.filter((_, frame) => frame % stride === 0);
}

/** Keeps neighbouring quaternions in one hemisphere, so that even a plain lerp takes the short way. */
function alignSigns(quaternions: number[][]): void {
  quaternions.forEach((quaternion, index) => {
    const previous = quaternions[index - 1] ?? [0, 0, 0, 1];
    const dot = quaternion.reduce((sum, value, k) => sum + value * previous[k], 0);
    if (dot < 0) quaternions[index] = quaternion.map((value) => -value);
  });
}
