import {
  Float32BufferAttribute,
  Matrix4,
  type BufferGeometry,
  type Material,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { quote } from '../common/validation/messages.js';
import type { Joint } from './FlatSkeleton.js';

/** One mesh of the character, with each vertex tied to the crowd's joints. */
export interface Piece {
  readonly name: string;
  readonly geometry: BufferGeometry;
  readonly material: Material | Material[];
}

export interface Template {
  readonly pieces: readonly Piece[];
  readonly joints: readonly Joint[];
  /** What could not be taken over, in sentences. */
  readonly warnings: readonly string[];
}

/** Reads a character's visible meshes. A rigid part becomes a skin with one joint, so all draw alike. */
export function readTemplate(root: Object3D): Template {
  const joints = new JointList(root);
  const pieces: Piece[] = [];
  const warnings: string[] = [];
  root.traverseVisible((node) => {
    const problem = problemWith(node);
    if (problem) warnings.push(`${quote(node.name)} is left out: ${problem}.`);
    else if ('isMesh' in node) pieces.push(readPiece(node as Mesh, joints));
    if ((node as Mesh).morphTargetInfluences?.some((influence) => influence !== 0)) {
      warnings.push(`${quote(node.name)} is drawn without its morph targets.`);
    }
  });
  return { pieces, joints: joints.list, warnings };
}

function problemWith(node: Object3D): string | null {
  if (['isLine', 'isPoints', 'isSprite', 'isLight', 'isInstancedMesh'].some((kind) => kind in node)) {
    return 'a crowd draws only plain and skinned meshes';
  }
  if (!('isMesh' in node)) return null;
  const materials = [(node as Mesh).material].flat();
  if (materials.some((material) => 'isShaderMaterial' in material || 'isNodeMaterial' in material)) {
    return "a crowd can skin only three's built-in WebGL materials";
  }
  return (node as SkinnedMesh).bindMode === 'detached'
    ? 'a crowd cannot draw a skin that is bound detached'
    : null;
}

function readPiece(mesh: Mesh, joints: JointList): Piece {
  const geometry = mesh.geometry.clone();
  const { count } = geometry.getAttribute('position');
  const indices = new Float32BufferAttribute(count * 4, 4);
  const weights = new Float32BufferAttribute(count * 4, 4);
  if ('isSkinnedMesh' in mesh) {
    tieToBones(mesh as SkinnedMesh, joints, indices, weights);
  } else {
    const joint = joints.indexOf(mesh, new Matrix4());
    for (let i = 0; i < count; i++) {
      indices.setX(i, joint);
      weights.setX(i, 1);
    }
  }
  geometry.morphAttributes = {};
  geometry.deleteAttribute('skinIndex').deleteAttribute('skinWeight');
  geometry.setAttribute('crowdJoints', indices).setAttribute('crowdWeights', weights);
  return { name: mesh.name, geometry, material: mesh.material };
}

/** Only bones that carry a vertex become joints, which leaves out a rig's control bones. */
function tieToBones(
  { geometry, skeleton, bindMatrix }: SkinnedMesh,
  joints: JointList,
  indices: Float32BufferAttribute,
  weights: Float32BufferAttribute,
): void {
  const { skinIndex, skinWeight } = geometry.attributes;
  const jointOfBone: number[] = [];
  for (let vertex = 0; vertex < indices.count; vertex++) {
    for (let i = 0; i < 4; i++) {
      const weight = skinWeight.getComponent(vertex, i);
      if (weight === 0) continue;
      const bone = skinIndex.getComponent(vertex, i);
      jointOfBone[bone] ??= joints.indexOf(
        skeleton.bones[bone],
        skeleton.boneInverses[bone].clone().multiply(bindMatrix),
      );
      indices.setComponent(vertex, i, jointOfBone[bone]);
      weights.setComponent(vertex, i, weight);
    }
  }
}

/** Meshes that share a skeleton share its joints. */
class JointList {
  readonly list: Joint[] = [];
  private readonly inside = new Set<Object3D>();

  constructor(root: Object3D) {
    root.traverse((node) => this.inside.add(node));
  }

  indexOf(node: Object3D, offset: Matrix4): number {
    if (!this.inside.has(node)) {
      throw new Error(`The bone ${quote(node.name)} is outside the root. Clone with SkeletonUtils.clone.`);
    }
    const known = this.list.findIndex((joint) => joint.node === node && joint.offset.equals(offset));
    return known >= 0 ? known : this.list.push({ node, offset }) - 1;
  }
}
