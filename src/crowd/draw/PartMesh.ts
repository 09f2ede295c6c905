import { InstancedBufferGeometry, Mesh, type Box3, type Material } from 'three';
import type { Part } from '../template/readPart.js';
import type { CrowdMaterials } from './CrowdMaterials.js';
import type { DrawList } from './DrawList.js';
import type { InstanceBuffer } from './InstanceBuffer.js';

/** Draws one part of the character for every member. */
export class PartMesh extends Mesh<InstancedBufferGeometry> {
  constructor(
    readonly part: Part,
    materials: CrowdMaterials,
    private readonly list: DrawList,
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

  /** `Box3.setFromObject` reads this, as it does of an `InstancedMesh`. */
  get boundingBox(): Box3 {
    return this.list.computeBox();
  }

  /** Renderers remember a geometry's buffers and their sizes, so new instances take a new geometry. */
  setInstances(instances: InstanceBuffer): void {
    this.geometry.dispose();
    this.geometry = new InstancedBufferGeometry().copy(this.part.geometry as InstancedBufferGeometry);
    this.geometry.instanceCount = 0;
    instances.attachTo(this.geometry);
  }

  /** The crowd's object answers for all its parts. */
  override raycast(): void {}
}
