import type { AnimationClip, Object3D } from 'three';
import { bestOf } from '../base/hierarchy.js';
import type { Rig } from '../rig/Rig.js';

export interface Hit {
  /** The fraction of the clip. */
  at: number;
  /** The hand, foot or jaw that deals it. */
  striker?: Object3D;
}

const STEPS = 100;
/** The ends of a clip hold the snap out of idle and back, not the blow. */
const MARGIN = 10;
/** Speed is taken over this many steps either way, so that one rough key does not win. */
const REACH = 2;

/** The moment of an attack at which a hand is fastest, favouring one in front that is not drawing back. */
export function findHit({ sampler, strikers, humanoid }: Rig, clip: AnimationClip): Hit {
  const frames = sampler.sample(clip, STEPS, () => strikers.map((striker) => striker.position));
  const moments = strikers.flatMap(({ node }, index) =>
    frames.slice(MARGIN, -MARGIN).map((_, offset) => {
      const step = MARGIN + offset;
      const move = frames[step + REACH][index].clone().sub(frames[step - REACH][index]);
      const { x, z } = frames[step][index];
      const frontness = move.z > -0.5 * move.length() ? Math.max(0, z / (Math.hypot(x, z) || 1)) : 0;
      // A humanoid's strikers are its right hand, left hand and feet, which must be clearly faster to win.
      const likelihood = humanoid ? [1, 0.8, 0.5, 0.5][index] : 1;
      return { at: step / STEPS, striker: node, speed: move.length() * likelihood * (0.3 + frontness) };
    }),
  );
  const fastest = bestOf(moments, ({ speed }) => speed);
  return fastest && fastest.speed > 1e-4 ? fastest : { at: 0.5, striker: strikers[0]?.node };
}
