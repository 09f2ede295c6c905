import { Mesh, type Object3D, type SkinnedMesh } from 'three';

/** The knight's sword as a rigid mesh, with its hilt at the origin. Add it to a body's `grip()`. */
export function copySword(knight: Object3D): Mesh {
  const skin = knight.getObjectByProperty('isSkinnedMesh', true) as SkinnedMesh;
  const { bones, boneInverses } = skin.skeleton;
  const sword = bones.findIndex((bone) => bone.name === 'Sword');

  // The sword is part of his skin: the triangles that follow its bone.
  const geometry = skin.geometry.clone();
  const joints = geometry.getAttribute('skinIndex');
  geometry.setIndex([...geometry.index!.array].filter((vertex) => joints.getX(vertex) === sword));
  geometry.deleteAttribute('skinIndex').deleteAttribute('skinWeight');

  const mesh = new Mesh(geometry.toNonIndexed(), skin.material);
  mesh.name = 'KnightSword';
  mesh.castShadow = true;
  mesh.applyMatrix4(boneInverses[sword].clone().multiply(skin.bindMatrix));
  return mesh;
}
