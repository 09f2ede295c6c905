import { MathUtils, Vector3, type AnimationClip } from 'three';
import { positionOf } from '../base/hierarchy.js';
import {
  directionOf,
  headingOf,
  pointAlong,
  setWorldPosition,
  setWorldRotation,
  worldRotation,
  yawRotation,
} from '../base/transforms.js';
import { pelvisOf } from '../humanoid/Humanoid.js';
import { lowestPoint, type Rig } from '../rig/Rig.js';

/** In leg lengths: a point of the sole bears less weight the higher it is, and none from here up. */
const CONTACT_HEIGHT = 0.06;
/** Radians that a leg may swing from the source's direction to keep its foot planted. */
const MAX_LEG_SWING = MathUtils.degToRad(3);
/** A short-legged character hops several leg lengths, which on long legs would be a leap out of the picture. */
const MAX_LEAP_RATIO = 1.15;
/** In body heights: a skinless clip whose feet come this near to the ground is taken to touch it. */
const MAX_FLOOR_ERROR = 0.1;

/**
 * Places a retargeted pose. Bodies differ in their proportions, so the same joint angles put the feet elsewhere.
 * This moves the hips until the feet that bear weight are where the source's are, scaled by the legs' length.
 */
export class Grounding {
  readonly #ratio: number;
  readonly #floor: number;

  constructor(
    private readonly from: Rig,
    private readonly to: Rig,
    clip: AnimationClip,
  ) {
    this.#ratio = to.humanoid!.legLength / from.humanoid!.legLength;
    this.#floor = floorOf(from, clip);
  }

  /** Call with both rigs posed. */
  apply(): void {
    const { from, to } = this;
    const contacts = to.feet.map((_, foot) => this.#contactOf(foot));
    const weight = contacts[0].weight + contacts[1].weight;
    // In the air the pelvis leads, and the feet take over as they near the ground.
    const shift = pelvisOf(from.humanoid!).multiplyScalar(this.#ratio).sub(pelvisOf(to.humanoid!));
    const mean = contacts[1].error
      .clone()
      .lerp(contacts[0].error, weight > 0 ? contacts[0].weight / weight : 0);
    shift.lerp(mean, Math.min(1, weight));
    this.#moveHips(shift.setY(0));
    contacts.forEach(({ error, weight }, foot) =>
      this.#swingLeg(foot, error.sub(shift).setY(0).multiplyScalar(weight)),
    );
    const height = Math.max(0, lowestPoint(from) - this.#floor) * Math.min(this.#ratio, MAX_LEAP_RATIO);
    this.#moveHips(new Vector3(0, height - lowestPoint(to), 0));
  }

  /** How far a foot is from its place, and how much weight it bears, from 0 to 1. */
  #contactOf(foot: number): { error: Vector3; weight: number } {
    const { from, to } = this;
    const [source, target] = [from.humanoid!, to.humanoid!];
    // The two stances differ by an offset that turns with the foot, so it stays the same while the foot is planted.
    const ankle = from.feet[foot][0].node;
    const side = new Vector3(1, 0, 0).applyQuaternion(
      worldRotation(ankle).multiply(source.tPose.get(ankle)!.clone().invert()),
    );
    const heading = yawRotation(headingOf(side) - Math.PI / 2);
    const isLevel = Math.hypot(side.x, side.z);
    const [heel, toe] = from.feet[foot].map(({ position }, point) => {
      const offset = target.stance[foot][point]
        .clone()
        .addScaledVector(source.stance[foot][point], -this.#ratio);
      const goal = offset.applyQuaternion(heading).addScaledVector(position, this.#ratio);
      const height = (position.y - this.#floor) / source.legLength;
      const weight =
        (1 - MathUtils.smoothstep(height, 0, CONTACT_HEIGHT)) * MathUtils.smoothstep(isLevel, 0.5, 0.9);
      return { error: goal.sub(to.feet[foot][point].position), weight };
    });
    const total = heel.weight + toe.weight;
    return {
      error: heel.error.lerp(toe.error, total > 0 ? toe.weight / total : 0),
      weight: Math.max(heel.weight, toe.weight),
    };
  }

  #moveHips(shift: Vector3): void {
    const { hips, loose } = this.to.humanoid!;
    setWorldPosition(hips, positionOf(hips).add(shift));
    for (const attachment of loose.values()) attachment.move();
  }

  /** With both feet down, the hips cannot suit both, so each leg takes up what is left. */
  #swingLeg(foot: number, shift: Vector3): void {
    const { legs, tips, humanoid } = this.to;
    const { upper, lower, end } = legs[foot];
    const ankle = tips.get(legs[foot])!.position;
    const rotation = end && worldRotation(end);
    shift.clampLength(0, ankle.distanceTo(positionOf(upper)) * MAX_LEG_SWING);
    pointAlong(upper, ankle, directionOf(upper, ankle.clone().add(shift)));
    for (const bone of [lower, end]) if (bone) humanoid!.loose.get(bone)?.move();
    if (end && rotation) setWorldRotation(end, rotation);
  }
}

/** The height of the ground in a clip. Captured motion and skeletons with no skin seldom have it just at 0. */
function floorOf(rig: Rig, clip: AnimationClip): number {
  const heights = rig.sampler.sample(clip, 48, () => lowestPoint(rig)).sort((a, b) => a - b);
  // One rough frame may dip below it.
  const low = heights[2];
  if (rig.hasSkin) return low < -0.03 ? low : 0;
  // A skeleton that rests with its hips at the origin, as in most BVH files, says nothing of the ground.
  const restsOnGround = Math.abs(rig.fit.position.y) < MAX_FLOOR_ERROR && rig.humanoid!.isNeutral;
  return restsOnGround && low > MAX_FLOOR_ERROR ? 0 : low;
}
