import { InstancedMesh, Light, Mesh, SkinnedMesh, Texture, type Material, type Object3D } from 'three';

/** Frees the GPU memory of everything under an object. What is drawn again later is uploaded again. */
export function disposeTree(root: Object3D): void {
  root.traverse((node) => {
    // Lines, points and sprites have these two as well.
    const { geometry, material } = node as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material ?? []].flat()) disposeMaterial(each);
    if (node instanceof SkinnedMesh) node.skeleton.dispose();
    if (node instanceof InstancedMesh || node instanceof Light) node.dispose();
  });
}

function disposeMaterial(material: Material): void {
  for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  material.dispose();
}
