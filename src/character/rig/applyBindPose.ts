import { Matrix4, SkinnedMesh, Vector3, type Mesh, type Object3D } from 'three';
import { bestOf, distanceBetween, lineageOf } from '../base/hierarchy.js';
import { rotationOf, setWorldPosition, setWorldRotation, worldRotation } from '../base/transforms.js';

/** Radians. A top bone that is further than this from its bind rotation was bound in some other space. */
const MAX_TOP_TURN = Math.PI / 3;

/**
 * Moves a scene's bones from the pose that the file was saved in, which may be any frame of a clip, to the pose that
 * its skin was bound in. False if it has no skin, or one whose matrices do not describe this skeleton.
 */
export function applyBindPose(scene: Object3D, meshes: readonly Mesh[]): boolean {
  const skins = meshes.filter((mesh) => mesh instanceof SkinnedMesh);
  const bound = new Map<Object3D, Matrix4>();
  // Each skin has a space of its own, so a bone is placed relative to an ancestor in the same skin.
  const placements = new Map<Object3D, { above: Object3D; local: Matrix4 }>();
  const spaces = new Map<Object3D, SkinnedMesh>();
  for (const skin of skins.toSorted((a, b) => a.skeleton.bones.length - b.skeleton.bones.length)) {
    const { bones, boneInverses } = skin.skeleton;
    const inverses = new Map<Object3D, Matrix4>(bones.map((bone, index) => [bone, boneInverses[index]]));
    for (const [bone, inverse] of inverses) {
      const matrix = inverse.clone().invert();
      const above = lineageOf(bone).find((node) => node !== bone && inverses.has(node));
      if (above) placements.set(bone, { above, local: inverses.get(above)!.clone().multiply(matrix) });
      bound.set(bone, matrix);
      spaces.set(bone, skin);
    }
  }
  const keepsLength = [...placements].filter(([bone, { above, local }]) => {
    const reach = new Vector3().setFromMatrixPosition(local).applyMatrix4(above.matrixWorld);
    const length = reach.distanceTo(new Vector3().setFromMatrixPosition(above.matrixWorld));
    return Math.abs(length - distanceBetween(bone, above)) <= length * 0.1;
  });
  if (keepsLength.length <= placements.size / 2) return false;

  scene.traverse((bone) => {
    const placement = placements.get(bone);
    if (placement) place(bone, placement.above.matrixWorld.clone().multiply(placement.local));
    else if (bound.has(bone)) turnTop(bone, bound.get(bone)!, [scene, spaces.get(bone)!, bone.parent!]);
  });
  return true;
}

function place(bone: Object3D, world: Matrix4): void {
  if (!(Math.abs(world.determinant()) > 0)) return;
  setWorldPosition(bone, new Vector3().setFromMatrixPosition(world));
  setWorldRotation(bone, rotationOf(world));
}

/** Exporters bind in the space of the scene, the mesh or the armature. The nearest result shows which. */
function turnTop(bone: Object3D, matrix: Matrix4, spaces: Object3D[]): void {
  const saved = worldRotation(bone);
  const rotations = spaces.map((space) => rotationOf(space.matrixWorld.clone().multiply(matrix)));
  const nearest = bestOf(rotations, (rotation) => -rotation.angleTo(saved));
  if (nearest && nearest.angleTo(saved) < MAX_TOP_TURN) setWorldRotation(bone, nearest);
}
