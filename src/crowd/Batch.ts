import {
  DataTexture,
  DynamicDrawUsage,
  FloatType,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  RGBAFormat,
  type Color,
  type Material,
  type Quaternion,
  type Vector3,
} from 'three';
import { MATRIX_SIZE } from './FlatSkeleton.js';
import type { Piece, Template } from './readTemplate.js';
import { skinMaterial, TEXTURE_WIDTH, type SkinUniforms } from './skinMaterial.js';

const FIRST_CAPACITY = 16;

/** Where a member stands, and its colour. */
interface Placement {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly scale: Vector3;
  readonly tint: Color;
}

const matrix = new Matrix4();

/** Draws every member with one instanced mesh for each mesh of the character. */
export class Batch extends Group {
  /** The bone texture's data: `rowSize` numbers for each member. */
  rows: Float32Array = new Float32Array(0);
  readonly rowSize: number;
  /** Whether `rows` changed since it was last sent to the GPU. */
  posed = false;
  private capacity = 0;
  private readonly uniforms: SkinUniforms;
  private readonly meshes: InstancedMesh[];

  constructor(
    { pieces, joints }: Template,
    private readonly placements: readonly Placement[],
  ) {
    super();
    this.name = 'Crowd';
    this.rowSize = joints.length * MATRIX_SIZE;
    this.uniforms = { crowdBones: { value: null }, crowdJointCount: { value: joints.length } };
    this.meshes = pieces.map((piece) => createMesh(piece, this.uniforms));
    for (const mesh of this.meshes) this.add(mesh);
    this.reserve(FIRST_CAPACITY);
  }

  reserve(count: number): void {
    if (count <= this.capacity) return;
    this.capacity = Math.max(count, Math.ceil(this.capacity * 1.5));
    const height = Math.max(Math.ceil((this.capacity * this.rowSize) / 4 / TEXTURE_WIDTH), 1);
    const rows = new Float32Array(TEXTURE_WIDTH * height * 4);
    rows.set(this.rows);
    this.rows = rows;
    this.posed = true;
    this.uniforms.crowdBones.value?.dispose();
    this.uniforms.crowdBones.value = new DataTexture(rows, TEXTURE_WIDTH, height, RGBAFormat, FloatType);
    const [matrices, tints] = [16, 3].map((size) =>
      new InstancedBufferAttribute(new Float32Array(this.capacity * size), size).setUsage(DynamicDrawUsage),
    );
    for (const mesh of this.meshes) {
      // This frees the GPU's copies of the attributes being replaced; the mesh stays usable.
      mesh.dispose();
      mesh.instanceMatrix = matrices;
      mesh.instanceColor = tints;
    }
  }

  /** The renderer calls this before it draws, so members may be moved at any point of a frame. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    const { meshes, placements } = this;
    if (meshes.length === 0) return;
    const { instanceMatrix, instanceColor } = meshes[0];
    const matrices = instanceMatrix.array;
    const tints = instanceColor!.array;
    for (let i = 0; i < placements.length; i++) {
      const { position, quaternion, scale, tint } = placements[i];
      // three's toArray methods see every kind of array, which makes them several times slower than this.
      const { elements } = matrix.compose(position, quaternion, scale);
      for (let j = 0; j < 16; j++) matrices[i * 16 + j] = elements[j];
      tints[i * 3] = tint.r;
      tints[i * 3 + 1] = tint.g;
      tints[i * 3 + 2] = tint.b;
    }
    instanceMatrix.needsUpdate = instanceColor!.needsUpdate = true;
    for (let i = 0; i < meshes.length; i++) meshes[i].count = placements.length;
    if (this.posed) this.uniforms.crowdBones.value!.needsUpdate = true;
    this.posed = false;
  }

  /** The members belong to one crowd, so a copy of its scene gets an empty group. */
  override clone(): this {
    return new Group() as this;
  }

  /** Frees what the crowd made. The character's own textures are left alone. */
  free(): void {
    this.removeFromParent();
    this.uniforms.crowdBones.value?.dispose();
    for (const mesh of this.meshes) {
      mesh.dispose();
      mesh.geometry.dispose();
      const materials = [mesh.material, mesh.customDepthMaterial!, mesh.customDistanceMaterial!];
      for (const material of materials.flat()) material.dispose();
    }
  }
}

function createMesh({ name, geometry, material }: Piece, uniforms: SkinUniforms): InstancedMesh {
  const skin = (source: Material): Material => skinMaterial(source, uniforms);
  const mesh = new InstancedMesh(geometry, Array.isArray(material) ? material.map(skin) : skin(material), 0);
  mesh.name = name;
  mesh.customDepthMaterial = skin(new MeshDepthMaterial());
  mesh.customDistanceMaterial = skin(new MeshDistanceMaterial());
  mesh.castShadow = mesh.receiveShadow = true;
  // Only the GPU knows where the vertices are.
  mesh.frustumCulled = false;
  mesh.raycast = () => {};
  return mesh;
}
