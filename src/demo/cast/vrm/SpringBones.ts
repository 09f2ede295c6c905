import {
  VRMSpringBoneCollider,
  VRMSpringBoneJoint,
  VRMSpringBoneManager,
  type VRMSpringBoneColliderGroup,
  type VRMSpringBoneColliderShape,
} from '@pixiv/three-vrm';
import { Vector3, type Object3D, type Quaternion } from 'three';

/** The drag of a spring is given for each step, so the step is fixed. */
const STEP_SECONDS = 1 / 60;
const MAX_STEPS = 4;
/** A body that moves this many metres at once was put there, and its hair should not whip after it. */
const MAX_JUMP = 1;

/** The spring bones of a loaded file, ready to be copied to each body that is cloned from it. */
export class SpringBoneTemplate {
  private readonly joints: { joint: VRMSpringBoneJoint; center: Object3D | null }[];
  private readonly colliderParents = new Map<VRMSpringBoneCollider, Object3D>();

  /** Takes three-vrm's own objects back out of the scene, which could not be cloned with them. */
  constructor(scene: Object3D, joints: readonly VRMSpringBoneJoint[]) {
    this.joints = joints.map((joint) => ({ joint, center: joint.center }));
    for (const { joint } of this.joints) joint.center = null;
    scene.traverse((node) => {
      node.matrixAutoUpdate = true;
      if (node instanceof VRMSpringBoneCollider) this.colliderParents.set(node, node.parent!);
    });
    for (const collider of this.colliderParents.keys()) collider.removeFromParent();
  }

  /** `twinOf` finds a node of the file on the body. `scale` is the body's size over the file's. */
  copy(twinOf: (node: Object3D) => Object3D, scale: number): VRMSpringBoneManager {
    const colliders = new Map<VRMSpringBoneCollider, VRMSpringBoneCollider>();
    for (const [collider, parent] of this.colliderParents) {
      const copy = new VRMSpringBoneCollider(scaledShape(collider.shape, scale));
      // Its types predate the return value that three gave `updateWorldMatrix`.
      twinOf(parent).add(copy as unknown as Object3D);
      colliders.set(collider, copy);
    }
    const copyGroup = (group: VRMSpringBoneColliderGroup) => ({
      colliders: group.colliders.flatMap((collider) => colliders.get(collider) ?? []),
    });
    const manager = new VRMSpringBoneManager();
    for (const { joint, center } of this.joints) {
      // These three are lengths in the world, or lengths a second.
      const { hitRadius, stiffness, gravityPower } = joint.settings;
      const copy = new VRMSpringBoneJoint(
        twinOf(joint.bone),
        joint.child && twinOf(joint.child),
        {
          ...joint.settings,
          hitRadius: hitRadius * scale,
          stiffness: stiffness * scale,
          gravityPower: gravityPower * scale,
        },
        joint.colliderGroups.map(copyGroup),
      );
      copy.center = center && twinOf(center);
      // Scenes draw bones between two steps by setting their quaternions.
      copy.bone.matrixAutoUpdate = true;
      manager.addJoint(copy);
    }
    manager.setInitState();
    return manager;
  }
}

/** A shape's offsets follow its bone, but its radius is in the world's units. */
function scaledShape(shape: VRMSpringBoneColliderShape, scale: number): VRMSpringBoneColliderShape {
  if (!('radius' in shape)) return shape;
  const ShapeType = shape.constructor as new (settings: object) => VRMSpringBoneColliderShape;
  return new ShapeType(Object.assign({}, shape, { radius: Number(shape.radius) * scale }));
}

/** Swings one body's spring bones. */
export class SpringBones {
  private readonly bones: readonly Object3D[];
  /** Where the last step left each bone. The animator puts a bone back at rest before each pose. */
  private readonly turns: Quaternion[];
  private readonly lastPosition = new Vector3(Infinity, 0, 0);
  private readonly position = new Vector3();
  private secondsOwed = 0;

  constructor(
    private readonly root: Object3D,
    private readonly manager: VRMSpringBoneManager,
  ) {
    this.bones = [...manager.joints].map(({ bone }) => bone);
    this.turns = this.bones.map(({ quaternion }) => quaternion.clone());
  }

  update(seconds: number): void {
    const { bones, turns, manager, root } = this;
    if (bones.length === 0) return;
    bones.forEach((bone, index) => bone.quaternion.copy(turns[index]));
    if (root.getWorldPosition(this.position).distanceTo(this.lastPosition) > MAX_JUMP) {
      root.updateMatrixWorld(true);
      manager.reset();
    }
    root.getWorldPosition(this.lastPosition);
    this.secondsOwed += seconds;
    const steps = Math.round(this.secondsOwed / STEP_SECONDS);
    this.secondsOwed -= steps * STEP_SECONDS;
    for (let step = 0; step < Math.min(steps, MAX_STEPS); step++) manager.update(STEP_SECONDS);
    bones.forEach((bone, index) => turns[index].copy(bone.quaternion));
  }
}
