import { InstancedBufferGeometry, Mesh, type Material } from 'three';
import type { Part } from '../template/readPart.js';
import type { CrowdMaterials } from './CrowdMaterials.js';
import type { InstanceBuffer } from './InstanceBuffer.js';

/** Draws one part of the character for every member. */
export class PartMesh extends Mesh<InstancedBufferGeometry> {
  constructor(
    private readonly part: Part,
    materials: CrowdMaterials,
  ) {
    const copy = (source: Material): Material => materials.copyOf(source);
    super(undefined, Array.isArray(part.material) ? part.material.map(copy) : copy(part.material));
    this.name = part.name;
    this.renderOrder = part.renderOrder;
    [this.customDepthMaterial, this.customDistanceMaterial] = materials.createShadowMaterials();
    this.castShadow = this.receiveShadow = true;
    // The geometry's bounds say nothing of where the members are.
    this.frustumCulled = false;
  }

  /** Renderers remember a geometry's buffers and their sizes, so new instances take a new geometry. */
  setInstances(instances: InstanceBuffer): void {
    const { index, attributes, groups, drawRange } = this.part.geometry;
    this.geometry.dispose();
    this.geometry = Object.assign(new InstancedBufferGeometry(), { index, groups, drawRange });
    this.geometry.attributes = { ...attributes };
    this.geometry.instanceCount = 0;
    instances.attachTo(this.geometry);
  }

  override raycast(): void {}
}
