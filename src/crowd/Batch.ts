import { Group, type Material, type Scene } from 'three';
import { messageOf } from '../common/validation/messages.js';
import { BoneTexture } from './draw/BoneTexture.js';
import { CrowdMaterials } from './draw/CrowdMaterials.js';
import { InstanceBuffer, type Placement } from './draw/InstanceBuffer.js';
import { PartMesh } from './draw/PartMesh.js';
import type { Template } from './readTemplate.js';

const FIRST_CAPACITY = 16;
/** What WebGPU grants a device that asks for no more. */
const MAX_WEBGPU_TEXTURE_SIZE = 8192;

/** What a crowd reads of a `WebGLRenderer` or a `WebGPURenderer`. */
export interface CrowdRenderer {
  readonly domElement: unknown;
  readonly isWebGPURenderer?: boolean;
  readonly capabilities?: { readonly maxTextureSize: number };
}

/** Draws every member, with one instanced draw call for each part of the character. */
export class Batch extends Group {
  readonly bones: BoneTexture;
  private instances = new InstanceBuffer(0);
  private readonly materials: CrowdMaterials;
  private readonly meshes: PartMesh[];
  private instanceCount = 0;

  constructor(
    { parts, joints }: Template,
    private readonly placements: readonly Placement[],
    private readonly warn: (sentence: string) => void = console.warn,
  ) {
    super();
    this.name = 'Crowd';
    this.bones = new BoneTexture(joints.length);
    this.materials = new CrowdMaterials(this.bones);
    this.meshes = parts.map((part) => this.addMesh(new PartMesh(part, this.materials)));
    this.reserve(FIRST_CAPACITY);
  }

  get rows(): Float32Array {
    return this.bones.rows;
  }

  get rowSize(): number {
    return this.bones.rowSize;
  }

  set posed(posed: boolean) {
    this.bones.changed = posed;
  }

  reserve(count: number): void {
    if (count <= this.instances.capacity) return;
    this.instances = new InstanceBuffer(Math.max(count, Math.ceil(this.instances.capacity * 1.5)));
    this.bones.resize(this.instances.capacity);
    for (const mesh of this.meshes) mesh.setInstances(this.instances);
  }

  async init(renderer: CrowdRenderer): Promise<void> {
    if (renderer.isWebGPURenderer) await this.materials.loadNodes();
  }

  /** The renderer calls this before it draws, so members may be moved at any point of a frame. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    const { placements, instances, bones } = this;
    for (let i = 0; i < placements.length; i++) instances.write(i, placements[i], i * bones.jointCount);
    this.instanceCount = placements.length;
    instances.upload();
    bones.upload();
  }

  /** The members belong to one crowd, so a copy of its scene gets an empty group. */
  override clone(): this {
    return new Group() as this;
  }

  /** Frees what the crowd made. */
  free(): void {
    this.removeFromParent();
    this.bones.dispose();
    this.materials.dispose();
    for (const mesh of this.meshes) mesh.geometry.dispose();
  }

  private addMesh(mesh: PartMesh): PartMesh {
    mesh.onBeforeRender = (renderer, scene, _camera, _geometry, material) => {
      mesh.geometry.instanceCount = this.canDraw(renderer, scene, material) ? this.instanceCount : 0;
    };
    mesh.onBeforeShadow = (renderer) => {
      mesh.geometry.instanceCount = this.fitsOnGpu(renderer) ? this.instanceCount : 0;
    };
    this.add(mesh);
    return mesh;
  }

  private canDraw(renderer: CrowdRenderer, scene: Scene, material: Material): boolean {
    if (!this.fitsOnGpu(renderer)) return false;
    // An override material in GLSL knows nothing of the members, and would pile them all up at the origin.
    if (!renderer.isWebGPURenderer) return material !== scene.overrideMaterial;
    if (this.materials.hasNodes) return true;
    this.init(renderer).catch((error: unknown) =>
      this.warn(`The crowd is not drawn, since its WebGPU code did not load: ${messageOf(error)}`),
    );
    return false;
  }

  private fitsOnGpu({ capabilities }: CrowdRenderer): boolean {
    const limit = capabilities?.maxTextureSize ?? MAX_WEBGPU_TEXTURE_SIZE;
    if (this.bones.size <= limit) return true;
    this.warn(
      `The crowd is not drawn, since its bone texture is over ${limit} texels wide. Split it in two.`,
    );
    return false;
  }
}
