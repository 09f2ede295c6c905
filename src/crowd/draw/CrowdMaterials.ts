import { MeshDepthMaterial, MeshDistanceMaterial, RGBADepthPacking, type Material } from 'three';
import type { BoneTexture } from './BoneTexture.js';
import { addGlslSkinning } from './glslSkinning.js';

/** The crowd's copies of the character's materials, skinned from its bone texture. */
export class CrowdMaterials {
  /** Whether the copies are ready for a `WebGPURenderer`. */
  hasNodes = false;
  /** One for each source, since tools such as cascaded shadows keep one shader for each material. */
  private readonly copies = new Map<Material, Material>();
  private readonly shadows: Material[] = [];
  private loadingNodes: Promise<void> | null = null;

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

  loadNodes(): Promise<void> {
    return (this.loadingNodes ??= import('./nodeSkinning.js').then(({ addNodeSkinning }) => {
      for (const copy of this.copies.values()) addNodeSkinning(copy, this.bones.uniform);
      this.hasNodes = true;
    }));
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
