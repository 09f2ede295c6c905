import {
  VRMAimConstraint,
  VRMLoaderPlugin,
  VRMNodeConstraintManager,
  VRMRollConstraint,
  VRMRotationConstraint,
  type VRMNodeConstraint,
  type VRMSpringBoneJoint,
  type VRMSpringBoneManager,
} from '@pixiv/three-vrm';
import { Vector3, type Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { Animator } from 'three-animator';
import { messageOf } from '../../../common/validation/messages.js';
import { SpringBones, SpringBoneTemplate } from './SpringBones.js';
import { ToonMaterials } from './ToonMaterials.js';

/**
 * Loads a VRM's materials, spring bones and constraints as `userData.vrmLook`. It skips three-vrm's
 * humanoid, expressions and gaze, which would add a second skeleton to the scene and pose the first.
 */
export class VrmLookPlugin extends VRMLoaderPlugin {
  override async afterRoot(gltf: GLTF): Promise<void> {
    const warnings: string[] = [];
    const parts = { 'spring bones': this.springBonePlugin, constraints: this.nodeConstraintPlugin };
    for (const [part, plugin] of Object.entries(parts)) {
      await plugin.afterRoot(gltf).catch((error: unknown) => {
        warnings.push(`The VRM plays without its ${part}, which could not be read (${messageOf(error)}).`);
      });
    }
    const loaded = gltf.userData as {
      vrmSpringBoneManager?: VRMSpringBoneManager | null;
      vrmNodeConstraintManager?: VRMNodeConstraintManager | null;
      vrmLook?: VrmLook;
    };
    // A file may name nodes that are outside its scene, which no body has.
    const inScene = new Set<Object3D>();
    gltf.scene.traverse((node) => inScene.add(node));
    const joints = [...(loaded.vrmSpringBoneManager?.joints ?? [])].filter(({ bone }) => inScene.has(bone));
    const constraints = [...(loaded.vrmNodeConstraintManager?.constraints ?? [])].filter(
      ({ source, destination }) => inScene.has(source) && inScene.has(destination),
    );
    loaded.vrmLook = new VrmLook(gltf.scene, joints, constraints, warnings);
  }
}

/** What a VRM has beyond glTF, for any number of bodies that are cloned from it. */
export class VrmLook {
  private readonly materials: ToonMaterials;
  private readonly springs: SpringBoneTemplate;

  constructor(
    private readonly scene: Object3D,
    joints: readonly VRMSpringBoneJoint[],
    private readonly constraints: readonly VRMNodeConstraint[],
    readonly warnings: readonly string[],
  ) {
    this.materials = new ToonMaterials(scene);
    this.springs = new SpringBoneTemplate(scene, joints);
  }

  /** Gives a body in its rest pose the look, and has the animator swing its springs. Returns the undo of that. */
  attach(root: Object3D, animator: Animator): () => void {
    const twinOf = (node: Object3D) => root.getObjectByName(node.name)!;
    const sizeOf = (node: Object3D) => node.getWorldScale(new Vector3()).length();
    const [sample] = this.scene.children;
    root.updateMatrixWorld(true);
    const springs = new SpringBones(root, this.springs.copy(twinOf, sizeOf(twinOf(sample)) / sizeOf(sample)));
    const constraints = new VRMNodeConstraintManager();
    for (const constraint of this.constraints) constraints.addConstraint(copyConstraint(constraint, twinOf));
    constraints.setInitState();
    this.materials.applyTo(root);
    this.materials.update(0);

    return animator.addModifier(({ root: posed, seconds }) => {
      // While bodies are swapped, the animator has the modifiers of both.
      if (posed !== root) return;
      constraints.update();
      springs.update(seconds);
      this.materials.update(seconds);
    });
  }
}

function copyConstraint(
  constraint: VRMNodeConstraint,
  twinOf: (node: Object3D) => Object3D,
): VRMNodeConstraint {
  const nodes = [twinOf(constraint.destination), twinOf(constraint.source)] as const;
  const { weight } = constraint;
  if (constraint instanceof VRMAimConstraint)
    return Object.assign(new VRMAimConstraint(...nodes), { weight, aimAxis: constraint.aimAxis });
  if (constraint instanceof VRMRollConstraint)
    return Object.assign(new VRMRollConstraint(...nodes), { weight, rollAxis: constraint.rollAxis });
  return Object.assign(new VRMRotationConstraint(...nodes), { weight });
}
