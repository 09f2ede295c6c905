import { MToonMaterial } from '@pixiv/three-vrm';
import { MeshBasicMaterial, Texture, type Material, type Mesh, type Object3D } from 'three';

/**
 * A VRM's MToon materials. A crowd can skin only three's built-in materials, so the model keeps plain
 * ones, and a body that plays alone swaps them for these.
 */
export class ToonMaterials {
  /** Each plain material → its surface and, if it has one, its outline. */
  private readonly originals = new Map<Material, MToonMaterial[]>();

  constructor(scene: Object3D) {
    const plainOf = new Map<Material, Material>();
    for (const mesh of meshesIn(scene)) {
      const toon = [mesh.material].flat().filter((material) => material instanceof MToonMaterial);
      if (toon.length === 0) continue;
      if (!plainOf.has(toon[0])) plainOf.set(toon[0], this.replace(toon));
      mesh.material = plainOf.get(toon[0])!;
    }
  }

  applyTo(root: Object3D): void {
    for (const mesh of meshesIn(root)) {
      const toon = this.originals.get(mesh.material as Material);
      if (toon) mesh.material = toon.length > 1 ? toon : toon[0];
    }
  }

  /** Scrolls animated textures, and copies settings such as the alpha cutoff into the shaders. */
  update(seconds: number): void {
    for (const toon of this.originals.values()) for (const material of toon) material.update(seconds);
  }

  private replace(toon: MToonMaterial[]): Material {
    const { name, color, map, opacity, transparent, alphaTest, depthWrite, side } = toon[0];
    const plain = new MeshBasicMaterial({
      name,
      color,
      map,
      opacity,
      transparent,
      alphaTest,
      depthWrite,
      side,
    });
    // The model frees only the materials that its meshes hold.
    plain.addEventListener('dispose', () => toon.forEach(disposeWithTextures));
    this.originals.set(plain, toon);
    return plain;
  }
}

function meshesIn(root: Object3D): Mesh[] {
  return root.getObjectsByProperty('isMesh', true) as Mesh[];
}

function disposeWithTextures(material: MToonMaterial): void {
  material.dispose();
  for (const { value } of Object.values(material.uniforms)) if (value instanceof Texture) value.dispose();
}
