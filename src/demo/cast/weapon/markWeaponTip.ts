import { Mesh, Object3D, SkinnedMesh, Vector3 } from 'three';

/** In metres from the hand. Anything shorter is a glove or a finger. */
const MIN_WEAPON_LENGTH = 0.35;

/** Adds a node at the far end of whatever rigid thing a hand holds. Null for a bare hand. */
export function markWeaponTip(hand: Object3D): Object3D | null {
  if (hand.type !== 'Bone') return null;
  hand.updateWorldMatrix(true, true);
  const grip = hand.getWorldPosition(new Vector3());
  const [farthest, point] = [grip.clone(), new Vector3()];
  hand.traverseVisible((node) => {
    if (!(node instanceof Mesh) || node instanceof SkinnedMesh) return;
    const { position } = (node as Mesh).geometry.attributes;
    for (let i = 0; i < position.count; i++) {
      point.fromBufferAttribute(position, i).applyMatrix4(node.matrixWorld);
      if (point.distanceToSquared(grip) > farthest.distanceToSquared(grip)) farthest.copy(point);
    }
  });
  if (farthest.distanceTo(grip) < MIN_WEAPON_LENGTH) return null;
  const tip = new Object3D();
  tip.position.copy(hand.worldToLocal(farthest));
  hand.add(tip);
  return tip;
}
