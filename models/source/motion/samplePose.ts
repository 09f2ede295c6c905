import { STANCE, type Clip, type Pose } from './Pose.js';

type Knot = readonly [at: number, value: number];
type Channel = keyof Pose;

const FORWARD = 2;

/** The pose at a fraction of a clip, with the feet measured from the body. */
export function samplePose(clip: Clip, at: number): Pose {
  const channels = (Object.keys(STANCE) as Channel[]).map((channel) => [
    channel,
    STANCE[channel].map((_, component) => sampleNumber(clip, channel, component, at)),
  ]);
  return Object.fromEntries(channels) as Pose;
}

/** Metres that the game has moved the character by this fraction of the clip. */
export function distanceAt({ speed: [start, end] = [0, 0], seconds }: Clip, at: number): number {
  return (start + ((end - start) * at) / 2) * at * seconds;
}

function sampleNumber(clip: Clip, channel: Channel, component: number, at: number): number {
  const onGround = channel.endsWith('Foot') && component === FORWARD;
  let knots = clip.keys
    .flatMap(([time, pose]): Knot[] => (pose[channel] ? [[time, pose[channel][component]]] : []))
    .sort((a, b) => a[0] - b[0]);
  if (knots.length === 0) return STANCE[channel][component];
  if (clip.loop) {
    const stride = onGround ? distanceAt(clip, 1) : 0;
    knots = [-2, -1, 0, 1, 2].flatMap((lap) =>
      knots.map(([t, value]): Knot => [t + lap, value + lap * stride]),
    );
  }
  return ease(knots, at) - (onGround ? distanceAt(clip, at) : 0);
}

/** A cubic through the knots that never overshoots them, so that two equal keys hold exactly. */
function ease(knots: Knot[], at: number): number {
  const index = knots.findLastIndex(([time]) => time <= at);
  if (index < 0) return knots[0][1];
  if (index === knots.length - 1) return knots[index][1];
  const [[start, from], [end, to]] = knots.slice(index);
  const span = end - start;
  const t = (at - start) / span;
  const tangents = slopeAt(knots, index) * (1 - t) - slopeAt(knots, index + 1) * t;
  return from + (to - from) * t * t * (3 - 2 * t) + span * t * (1 - t) * tangents;
}

function slopeAt(knots: Knot[], index: number): number {
  if (index === 0 || index === knots.length - 1) return 0;
  const slope = (a: Knot, b: Knot) => (b[1] - a[1]) / (b[0] - a[0]);
  const before = slope(knots[index - 1], knots[index]);
  const after = slope(knots[index], knots[index + 1]);
  if (before * after <= 0) return 0;
  const steepest = Math.min(Math.abs(before + after) / 2, 3 * Math.abs(before), 3 * Math.abs(after));
  return Math.sign(before) * steepest;
}
