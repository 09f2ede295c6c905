import {
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix4,
  Vector3,
  type BufferGeometry,
  type Material,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import type { JointList } from './JointList.js';
import { localMatrixOf, matrixWithin } from './transforms.js';

/** One mesh of the character, with each vertex tied to the crowd's joints. */
export interface Part {
  readonly name: string;
  readonly renderOrder: number;
  /**
   * It adds `crowdJoints`, `crowdWeights` and `crowdRigid`. The last is 1 where the joints stand in for the mesh's
   * own matrix, which turns normals by its inverse transpose, and 0 where they turn them as three's skinning does.
   */
  readonly geometry: BufferGeometry;
  readonly material: Material | Material[];
}

/** A rigid part becomes a skin with one joint, so that all parts draw alike. */
export function readPart(mesh: Mesh, root: Object3D, joints: JointList): Part {
  const geometry = mesh.geometry.clone();
  const { count } = geometry.getAttribute('position');
  // WebGPU binds eight vertex buffers at most, so these share one.
  const skin = new InterleavedBuffer(new Float32Array(count * 9), 9);
  const indices = new InterleavedBufferAttribute(skin, 4, 0);
  const weights = new InterleavedBufferAttribute(skin, 4, 4);
  const rigid = new InterleavedBufferAttribute(skin, 1, 8);
  const matrix = matrixWithin(root, mesh);
  const isSkinned = 'isSkinnedMesh' in mesh;

  if (isSkinned) tieToBones(mesh as SkinnedMesh, joints, indices, weights);
  else tieToJoint(joints.indexOf(mesh, new Matrix4()), indices, weights);
  growBounds(joints, geometry, indices, weights);
  if (!isSkinned || scalesUnevenly(matrix)) for (let i = 0; i < count; i++) rigid.setX(i, 1);
  // three swaps front and back for a mirrored mesh, but it cannot see a mirror that is inside the bone texture.
  if (matrix.premultiply(localMatrixOf(root)).determinant() < 0) reverseWinding(geometry);

  geometry.morphAttributes = {};
  geometry.deleteAttribute('skinIndex').deleteAttribute('skinWeight');
  geometry.setAttribute('crowdJoints', indices).setAttribute('crowdWeights', weights);
  geometry.setAttribute('crowdRigid', rigid);
  return { name: mesh.name, renderOrder: mesh.renderOrder, geometry, material: mesh.material };
}

function tieToJoint(joint: number, indices: InterleavedBufferAttribute, weights: InterleavedBufferAttribute) {
  for (let vertex = 0; vertex < indices.count; vertex++) {
    indices.setX(vertex, joint);
    weights.setX(vertex, 1);
  }
}

/** Only bones that carry a vertex become joints, which leaves out a rig's control bones. */
function tieToBones(
  { geometry, skeleton, bindMatrix }: SkinnedMesh,
  joints: JointList,
  indices: InterleavedBufferAttribute,
  weights: InterleavedBufferAttribute,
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

function growBounds(
  { list }: JointList,
  { attributes }: BufferGeometry,
  indices: InterleavedBufferAttribute,
  weights: InterleavedBufferAttribute,
): void {
  const point = new Vector3();
  for (let vertex = 0; vertex < indices.count; vertex++) {
    // One vertex that is not a number would spoil the bounds of them all.
    if (!Number.isFinite(point.fromBufferAttribute(attributes.position, vertex).lengthSq())) continue;
    for (let i = 0; i < 4; i++) {
      if (weights.getComponent(vertex, i) !== 0)
        list[indices.getComponent(vertex, i)].bounds.expandByPoint(point);
    }
  }
}

function scalesUnevenly(matrix: Matrix4): boolean {
  const scales = new Vector3().setFromMatrixScale(matrix).toArray();
  return Math.max(...scales) > Math.min(...scales) * 1.001;
}

function reverseWinding(geometry: BufferGeometry): void {
  if (!geometry.index) geometry.setIndex([...Array(geometry.getAttribute('position').count).keys()]);
  const { array } = geometry.index!;
  for (let i = 0; i + 2 < array.length; i += 3) [array[i], array[i + 2]] = [array[i + 2], array[i]];
}
