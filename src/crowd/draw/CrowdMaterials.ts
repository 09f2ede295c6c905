import { MeshDepthMaterial, MeshDistanceMaterial, REVISION, RGBADepthPacking, type Material } from 'three';
import type { BoneTexture } from './BoneTexture.js';
import { addGlslSkinning } from './glslSkinning.js';

/** The crowd's copies of the character's materials, skinned from its bone texture. */
export class CrowdMaterials {
  /** One for each source, since tools such as cascaded shadows keep one shader for each material. */
  private readonly copies = new Map<Material, Material>();
  private readonly shadows: Material[] = [];

  constructor(private readonly bones: BoneTexture) {}

  copyOf(source: Material): Material {
    if (!this.copies.has(source)) this.copies.set(source, this.skin(source));
    return this.copies.get(source)!;
  }

  /** A `WebGLRenderer` writes each mesh's map and side to these, so no two meshes may share them. */
  createShadowMaterials(): Material[] {
    // Before 0.182, three keeps a shadow's depth in the colour channels.
    const sources = [new MeshDepthMaterial({ depthPacking: RGBADepthPacking }), new MeshDistanceMaterial()];
    const materials = sources.map((source) => this.skin(source));
    this.shadows.push(...materials);
    return materials;
  }

  /** Readies the copies for a `WebGPURenderer`. */
  async addNodes(): Promise<void> {
    if (parseInt(REVISION) < 181) throw new Error('A crowd on WebGPURenderer takes three 0.181 or later.');
    const { addNodeSkinning } = await import('./nodeSkinning.js');
    for (const copy of this.copies.values()) addNodeSkinning(copy, this.bones.uniform);
  }

  /** The character's own textures are left alone. */
  dispose(): void {
    for (const material of [...this.copies.values(), ...this.shadows]) material.dispose();
  }

  private skin(source: Material): Material {
    const material = source.clone();
    // `clone` drops these.
    if (source.defines) material.defines = { ...source.defines };
    if (!('isNodeMaterial' in source)) addGlslSkinning(material, source, this.bones.uniform);
    return material;
  }
}
