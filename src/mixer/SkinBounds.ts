import { Matrix4, Sphere, Vector3, type KeyframeTrack, type Object3D, type SkinnedMesh } from 'three';
import type { ClipBinding } from '../binding/ClipBinding.js';
import type { BoundTrack } from '../binding/skeleton/BoundTrack.js';
import { keyTimesOf } from '../binding/tracks/bakeTrack.js';
import { sampleTrack } from '../binding/tracks/readTrack.js';
import { TrackCache } from '../binding/tracks/TrackCache.js';

/** How far a node can be from an ancestor's origin, and how much larger things can be in its space. */
interface Reach {
  readonly distance: number;
  readonly scale: number;
}

const extents = new TrackCache<number>();

/**
 * Gives each skinned mesh a bounding sphere that holds every pose of the bound clips. three measures that sphere once,
 * in whichever pose it first sees, so a clip that travels or lies down would leave it and be culled in plain view.
 */
export class SkinBounds {
  private readonly originals = new Map<SkinnedMesh, Sphere | null>();

  constructor(private readonly binding: ClipBinding) {}

  /** Call it again whenever the binding has grown. */
  widen(): void {
    const meshes: SkinnedMesh[] = [];
    this.binding.skeleton.root.traverse((node) => {
      const mesh = node as SkinnedMesh;
      if (mesh.isSkinnedMesh && mesh.frustumCulled && mesh.skeleton && mesh.bindMode === 'attached')
        meshes.push(mesh);
    });
    if (meshes.length === 0) return;
    const maxima = this.findMaxima();
    for (const mesh of meshes) {
      const sphere = this.boundsOf(mesh, maxima);
      if (!sphere || !Number.isFinite(sphere.radius)) continue;
      if (!this.originals.has(mesh)) this.originals.set(mesh, mesh.boundingSphere);
      mesh.boundingSphere = mesh.boundingSphere ? sphere.union(mesh.boundingSphere) : sphere;
    }
  }

  restore(): void {
    for (const [mesh, sphere] of this.originals) mesh.boundingSphere = sphere!;
    this.originals.clear();
  }

  /** For each position and scale that clips animate, the greatest length or factor that any gives it. */
  private findMaxima(): Map<BoundTrack, number> {
    const { binding } = this;
    const maxima = new Map<BoundTrack, number>();
    for (const { clip, source } of binding.clips) {
      for (const [target, track] of binding.tracksOf(clip, source.mirrored)) {
        if (target.transform === 'quaternion' || !target.transform || !binding.moving.has(target)) continue;
        maxima.set(target, Math.max(maxima.get(target) ?? 0, extentOf(track, target.transform)));
      }
    }
    return maxima;
  }

  /** Null if a bone is outside the body. */
  private boundsOf(mesh: SkinnedMesh, maxima: ReadonlyMap<BoundTrack, number>): Sphere | null {
    const { skeleton, geometry, bindMatrix } = mesh;
    const ancestor = commonAncestor(mesh, skeleton.bones);
    if (!ancestor) return null;
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const reaches = new Map<Object3D, Reach>([[ancestor, { distance: 0, scale: 1 }]]);
    const radii = skeleton.bones.map((bone, i) => {
      const { distance, scale } = this.reachOf(bone, reaches, maxima);
      const toBone = new Matrix4().multiplyMatrices(skeleton.boneInverses[i], bindMatrix);
      const vertices = geometry.boundingSphere!.clone().applyMatrix4(toBone);
      return distance + scale * (vertices.center.length() + vertices.radius);
    });
    const toMesh = this.binding.skeleton.restMatrix(mesh, ancestor).invert();
    return new Sphere(new Vector3(), Math.max(0, ...radii)).applyMatrix4(toMesh);
  }

  /** However the joints turn, a node is no further away than its chain is long. */
  private reachOf(
    node: Object3D,
    reaches: Map<Object3D, Reach>,
    maxima: ReadonlyMap<BoundTrack, number>,
  ): Reach {
    if (reaches.has(node)) return reaches.get(node)!;
    const parent = this.reachOf(node.parent!, reaches, maxima);
    const greatest = (transform: 'position' | 'scale'): number => {
      const track = this.binding.skeleton.find(node, transform);
      return Math.max(
        sizeOf((track?.rest as number[]) ?? node[transform].toArray(), transform),
        maxima.get(track!) ?? 0,
      );
    };
    const reach = {
      distance: parent.distance + parent.scale * greatest('position'),
      scale: parent.scale * greatest('scale'),
    };
    reaches.set(node, reach);
    return reach;
  }
}

function extentOf(track: KeyframeTrack, transform: 'position' | 'scale'): number {
  return extents.get(track, transform, () =>
    Array.from(keyTimesOf(track)).reduce(
      (max, time) => Math.max(max, sizeOf(Array.from(sampleTrack(track, time)), transform)),
      0,
    ),
  );
}

function sizeOf(value: readonly number[], transform: 'position' | 'scale'): number {
  return transform === 'position' ? Math.hypot(...value) : Math.max(...value.map(Math.abs));
}

function commonAncestor(mesh: Object3D, bones: readonly Object3D[]): Object3D | null {
  const holds = (ancestor: Object3D, node: Object3D | null): boolean =>
    !!node && (node === ancestor || holds(ancestor, node.parent));
  let ancestor: Object3D | null = mesh;
  while (ancestor && !bones.every((bone) => holds(ancestor!, bone))) ancestor = ancestor.parent;
  return ancestor;
}
