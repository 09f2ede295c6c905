import { MathUtils, type AnimationClip } from 'three';
import type { Rig } from '../rig/Rig.js';
import { findHit, type Hit } from '../motion/findHit.js';
import { resample } from '../motion/resample.js';
import type { RoleClip } from './RoleClipBuilder.js';

/** Nearer than this, two hits are the same moment of a swing. */
const SAME_HIT = 0.06;

export function hitOf(rig: Rig, { clip, borrowing }: RoleClip): Hit {
  return borrowing?.kind === 'stand-in' ? { at: 0.5, striker: rig.strikers[0]?.node } : findHit(rig, clip);
}

/** Retimes the two halves of a swing, so that its blow falls at the fraction `hit`. */
export function alignSwing(rig: Rig, swing: RoleClip, hit: number): AnimationClip {
  const own = hitOf(rig, swing).at;
  const wanted = MathUtils.clamp(hit, 0.1, 0.9);
  if (Math.abs(own - wanted) < SAME_HIT) return swing.clip;
  return resample(swing.clip, swing.clip.duration, (fraction) =>
    fraction < wanted
      ? MathUtils.mapLinear(fraction, 0, wanted, 0, own)
      : MathUtils.mapLinear(fraction, wanted, 1, own, 1),
  );
}
