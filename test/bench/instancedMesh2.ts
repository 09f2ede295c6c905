import { AnimationMixer } from 'three';
import { nodesOf } from '../support/figure.js';
import { FRAME, layoutOf, phaseOf, type Contender } from './contenders.js';
import { importPeer } from './peers.js';

/**
 * `InstancedMesh2` as its skinning example drives it: one mixer poses one skeleton for each instance in turn. It is
 * spared events, rigid parts, any mesh but the first, and moving its instances.
 */
export async function loadInstancedMesh2(): Promise<Contender | null> {
  const peer = await importPeer('@three.ez/instanced-mesh');
  if (!peer) return null;

  return (subject, which, count) => {
    const root = subject.copy();
    root.updateMatrixWorld();
    const { geometry, material, skeleton } = nodesOf(root).find((node) => node.skeleton);
    const mesh = new peer.InstancedMesh2(geometry.clone(), material, { capacity: count });
    mesh.initSkeleton(skeleton);
    mesh.addInstances(count);
    const mixer = new AnimationMixer(root);
    for (const [clip, weight] of layoutOf(subject, which)) mixer.clipAction(clip).play().weight = weight;
    const times = Float64Array.from({ length: count }, (_, i) => phaseOf(i) * subject.walk.duration);
    return () => {
      for (let i = 0; i < count; i++) {
        mixer.setTime((times[i] += FRAME));
        mesh.setBonesAt(i);
      }
    };
  };
}
