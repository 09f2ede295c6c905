import type { AnimationClip, Vector3 } from 'three';
import { bestOf } from '../base/hierarchy.js';
import type { Rig } from '../rig/Rig.js';

export interface Gait {
  /** The speed at which a planted foot stands still, in body heights a second. */
  speed: number;
  /** The fraction of the loop at which the left foot lands. */
  landing: number;
  /** How many strides the loop holds. */
  strides: number;
}

const STEPS = 96;
/** In body heights: a point this near its lowest bears weight. */
const CONTACT = 0.012;

/** Reads a walk or run that plays in place. Undefined if nothing in it steps. */
export function measureGait({ sampler, feet }: Rig, clip: AnimationClip): Gait | undefined {
  if (feet.length === 0 || clip.duration === 0) return undefined;
  const frames = sampler.sample(clip, STEPS, () => feet.map((foot) => foot.map((point) => point.position)));
  const paths = feet.map((foot, index) => foot.map((_, point) => frames.map((frame) => frame[index][point])));

  const speeds = paths.flat().flatMap((path) => {
    const isPlanted = contactsOf(path.map(({ y }) => y));
    const slides = path.slice(1).map((point, step) => point.clone().sub(path[step]).setY(0));
    return slides.filter((_, step) => isPlanted[step] && isPlanted[step + 1]);
  });
  // A foot that skims the ground on its way forward is not planted.
  const backwards = speeds.filter(({ z }) => z < 0);
  const speed = (typicalLength(backwards.length > 0 ? backwards : speeds) * STEPS) / clip.duration;
  return speed > 0.05 ? { speed, ...footfallsOf(paths[0]) } : undefined;
}

/** The median by distance covered, so that the slow moments of landing and lifting count for little. */
function typicalLength(slides: Vector3[]): number {
  const lengths = slides.map((slide) => slide.length()).sort((a, b) => a - b);
  let remaining = lengths.reduce((sum, length) => sum + length, 0) / 2;
  return lengths.find((length) => (remaining -= length) <= 0) ?? 0;
}

function contactsOf(heights: number[]): boolean[] {
  const lowest = Math.min(...heights);
  return heights.map((y) => y < lowest + CONTACT);
}

/** A foot lands at its first contact after it has reached farthest forward. */
function footfallsOf(foot: Vector3[][]): Pick<Gait, 'landing' | 'strides'> {
  const reach = foot[0].slice(0, STEPS).map(({ z }) => z);
  const isPlanted = contactsOf(reach.map((_, step) => Math.min(...foot.map((path) => path[step].y))));
  const farthest = bestOf(reach.keys(), (step) => reach[step])!;
  const wait = reach.findIndex((_, later) => isPlanted[(farthest + later) % STEPS]);

  // Each stride swings the foot from the rear third of its range into the front third.
  const [rear, front] = [Math.min(...reach), reach[farthest]];
  const thirds = reach
    .map((z) => Math.min(2, Math.floor((3 * (z - rear)) / (front - rear))))
    .filter((third) => third !== 1);
  const strides = thirds.filter((third, index) => third === 2 && thirds.at(index - 1) === 0).length;
  return { landing: ((farthest + wait) % STEPS) / STEPS, strides: Math.max(1, strides) };
}
