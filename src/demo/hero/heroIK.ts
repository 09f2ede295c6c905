import { MathUtils, Vector3, type Object3D } from 'three';
import type { Modifier } from 'three-animator';
import { lookAt, plantFeet } from 'three-animator/ik';
import type { DemoCharacter } from '../shell/DemoCharacter.js';

/** What a body needs to know of the ground under it. */
export interface Terrain {
  height(spot: { x: number; z: number }): number;
  normal(spot: { x: number; z: number }): Vector3;
}

const LOOK_LIMIT = MathUtils.degToRad(55);
/** How fast the gaze moves to a new target, and fades in and out: the rate of an exponential, a second. */
const GAZE_RATE = 12;

/** Where the head looks. `lookAt` has no memory, so the easing from one target to the next is done here. */
export class Gaze {
  readonly target = new Vector3();
  weight = 0;

  /** With null he looks wherever his clip does. */
  step(seconds: number, point: Vector3 | null): void {
    const share = 1 - Math.exp(-GAZE_RATE * seconds);
    if (point) this.target.lerp(point, this.weight < 0.01 ? 1 : share);
    this.weight = MathUtils.lerp(this.weight, point ? 1 : 0, share);
  }
}

/** The modifiers that this body has the bones for: a head that follows the gaze, and feet that stand on the terrain. */
export function createModifiers(
  root: Object3D,
  { boneMap }: Pick<DemoCharacter, 'boneMap'>,
  gaze: Gaze,
  terrain?: Terrain,
): Modifier[] {
  // The knight has no map. Anyone else has just the bones that theirs lists.
  const find = (name: string) =>
    boneMap && !boneMap[name] ? undefined : root.getObjectByName(boneMap?.[name] ?? name);
  // Some rigs hang their feet from the root, where bending a leg would leave them behind.
  const hasLeg = (side: string) => {
    const [thigh, shin, foot] = ['UpperLeg', 'LowerLeg', 'Foot'].map((part) => find(side + part));
    return thigh && shin && foot && shin.getObjectById(foot.id);
  };
  const modifiers: Modifier[] = [];
  if (terrain && find('Hips') && hasLeg('Left') && hasLeg('Right')) {
    const ground = (spot: Vector3) => ({ height: terrain.height(spot), normal: terrain.normal(spot) });
    modifiers.push(plantFeet({ feet: ['LeftFoot', 'RightFoot'], hips: 'Hips', ground }));
  }
  if (find('Head')) {
    const head = { bones: ['Neck', 'Head'].filter(find), target: gaze.target, limit: LOOK_LIMIT };
    modifiers.push((context) => lookAt({ ...head, weight: gaze.weight })(context));
  }
  return modifiers;
}
