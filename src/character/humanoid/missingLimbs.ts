import { SIDES, type BoneMap } from './Humanoid.js';

/** The limbs that were not found, in words: `left arm`. */
export function missingLimbs(bones: BoneMap): string[] {
  return (['Arm', 'Leg'] as const).flatMap((limb) =>
    SIDES.filter((side) => !bones[`${side}Upper${limb}`]).map((side) => `${side} ${limb}`.toLowerCase()),
  );
}

/** The rest of a sentence about a skeleton that was not read as a humanoid. */
export function whyNotHumanoid(bones: BoneMap): string {
  const missing = missingLimbs(bones);
  if (missing.length === 0) return 'is not a humanoid, as it does not stand upright';
  return `is not a humanoid, as no ${missing.length === 4 ? 'arms or legs were' : `${missing.join(' or ')} was`} found`;
}
