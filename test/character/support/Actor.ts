import { fileURLToPath } from 'node:url';
import { AnimationMixer, Box3, LoopOnce, MathUtils, Vector3, type Mesh } from 'three';
import { loadCharacter, type Character, type CharacterInstance } from 'three-animator/character';

export const knightPath = fileURLToPath(new URL('../../../models/knight.glb', import.meta.url));
export const knight = await loadCharacter(knightPath);

export const fractions = (count: number) => Array.from({ length: count }, (_, step) => step / count);

/** An instance posed by a plain AnimationMixer, so that what is measured is what a user would see. */
export class Actor {
  readonly body: CharacterInstance;
  readonly #mixer: AnimationMixer;

  constructor(character: Character) {
    this.body = character.instantiate();
    this.#mixer = new AnimationMixer(this.body.root);
  }

  /** By a role's capitalized name, or by a clip's own. */
  clip(name: string) {
    const mapped = (this.body.clipMap as Record<string, string>)[name] ?? name;
    return this.body.clips.find((clip) => clip.name === mapped)!;
  }

  pose(name: string, fraction: number): this {
    const action = this.#mixer.stopAllAction().clipAction(this.clip(name)).setLoop(LoopOnce, 1).play();
    action.clampWhenFinished = true;
    this.#mixer.update(fraction * action.getClip().duration);
    this.body.root.updateMatrixWorld(true);
    return this;
  }

  at(bone: string): Vector3 {
    return this.body.root.getObjectByName(this.body.boneMap[bone] ?? bone)!.getWorldPosition(new Vector3());
  }

  /** Shrinks the arms away, with whatever they hold. */
  withoutArms(): this {
    const { root, boneMap } = this.body;
    for (const arm of [boneMap.LeftUpperArm, boneMap.RightUpperArm])
      if (arm) root.getObjectByName(arm)!.scale.setScalar(0);
    root.updateMatrixWorld(true);
    return this;
  }

  vertices(): Vector3[] {
    return (this.body.root.getObjectsByProperty('isMesh', true) as Mesh[]).flatMap((mesh) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, index) =>
        mesh.getVertexPosition(index, new Vector3()).applyMatrix4(mesh.matrixWorld),
      ),
    );
  }

  bounds(): Box3 {
    return new Box3().setFromObject(this.body.root, true);
  }
}

const SEGMENTS = ['Left', 'Right'].flatMap((side) =>
  ['UpperArm LowerArm', 'LowerArm Hand', 'UpperLeg LowerLeg', 'LowerLeg Foot'].map((pair) =>
    pair.split(' ').map((part) => side + part),
  ),
);

/** The widest angle between the two actors' limbs as they stand, in degrees. */
export function limbDegrees(a: Actor, b: Actor): number {
  const angles = SEGMENTS.filter((bones) => bones.every((bone) => b.body.boneMap[bone])).map(([from, to]) =>
    a
      .at(to)
      .sub(a.at(from))
      .angleTo(b.at(to).sub(b.at(from))),
  );
  return Math.max(...angles) * MathUtils.RAD2DEG;
}

/** The median metres a second at which the skin's lowest vertex moves back, while it is on the ground. */
export function plantedSpeed(actor: Actor, gait: 'Walk' | 'Run'): number {
  const steps = 48;
  const frames = fractions(steps).map((at) => actor.pose(gait, at).withoutArms().vertices());
  const lowest = frames.map((frame) =>
    frame.reduce((low, { y }, index) => (y < frame[low].y ? index : low), 0),
  );
  const ground = Math.max(0, Math.min(...frames.map((frame, step) => frame[lowest[step]].y)));
  const speeds = frames
    .flatMap((frame, step) => {
      const [now, next] = [frame, frames[(step + 1) % steps]].map((vertices) => vertices[lowest[step]]);
      return Math.max(now.y, next.y) < ground + 0.04
        ? ((now.z - next.z) * steps) / actor.clip(gait).duration
        : [];
    })
    // Stylised clips drag the swinging foot forward through the ground.
    .filter((speed) => speed > 0)
    .sort((a, b) => a - b);
  return speeds[speeds.length >> 1];
}
