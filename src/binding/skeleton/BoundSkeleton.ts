import { Matrix4, PropertyBinding, Quaternion, Vector3, type Mesh, type Object3D } from 'three';
import type { NameMap } from '../../playback/motion/ClipSet.js';
import { TRANSFORMS, type Accessor, type BoundTrack, type Transform } from './BoundTrack.js';
import { NodeFinder, type TrackPath } from './NodeFinder.js';

/**
 * The properties of one body that clips animate, and its rest pose. A property is bound when a clip first names it,
 * and its value then becomes its rest value. Until then it is the caller's alone.
 */
export class BoundSkeleton {
  readonly nodes: NodeFinder;
  readonly tracks: BoundTrack[] = [];
  private readonly byName = new Map<string, BoundTrack | null>();
  /** By what `propertyKeyOf` gives. */
  private readonly byNode = new Map<Object3D, Map<string, BoundTrack>>();

  constructor(
    readonly root: Object3D,
    boneMap: NameMap | undefined,
  ) {
    this.nodes = new NodeFinder(root, boneMap);
  }

  /** Null if a track of this name moves nothing here. */
  bind(trackName: string): BoundTrack | null {
    let track = this.byName.get(trackName);
    if (track === undefined) this.byName.set(trackName, (track = this.bindNew(trackName)));
    return track;
  }

  bindTransform(node: Object3D, transform: Transform): BoundTrack {
    return this.find(node, transform) ?? this.bind(`${this.nodes.trackNameOf(node)}.${transform}`)!;
  }

  /** Undefined unless it is bound already. */
  find(node: Object3D, transform: Transform): BoundTrack | undefined {
    return this.byNode.get(node)?.get(transform);
  }

  restPosition(node: Object3D): Vector3 {
    return new Vector3().fromArray(this.restOf(node, 'position'));
  }

  restRotation(node: Object3D): Quaternion {
    return new Quaternion().fromArray(this.restOf(node, 'quaternion'));
  }

  /** From a node's space, at rest, to the space of `ancestor`. */
  restMatrix(node: Object3D, ancestor = this.root): Matrix4 {
    if (node === ancestor || !node.parent) return new Matrix4();
    const scale = new Vector3().fromArray(this.restOf(node, 'scale'));
    const local = node.matrixAutoUpdate
      ? new Matrix4().compose(this.restPosition(node), this.restRotation(node), scale)
      : node.matrix;
    return this.restMatrix(node.parent, ancestor).multiply(local);
  }

  private restOf(node: Object3D, transform: Transform): readonly number[] {
    return (this.find(node, transform)?.rest as number[] | undefined) ?? node[transform].toArray();
  }

  private bindNew(name: string): BoundTrack | null {
    const path = parseTrackName(name);
    const node = path && this.nodes.ofTrack(path);
    if (!node) return null;
    const key = propertyKeyOf(node, path);
    const ofNode = this.byNode.get(node) ?? new Map<string, BoundTrack>();
    if (ofNode.has(key)) return ofNode.get(key)!;
    const transform = TRANSFORMS.find((each) => each === key) ?? null;
    const accessor = transform ? null : this.createAccessor(node, name, path);
    const rest: unknown[] = transform ? node[transform].toArray() : [];
    accessor?.getValue(rest, 0);
    if (rest.length === 0) return null;
    const track = {
      index: this.tracks.length,
      name,
      node,
      transform,
      accessor,
      isShared: !isOfNode(path),
      rest,
    };
    this.tracks.push(track);
    this.byNode.set(node, ofNode.set(key, track));
    return track;
  }

  private createAccessor(node: Object3D, name: string, path: TrackPath): Accessor | null {
    // Asking three to bind a property that is not there would log an error for every animator.
    if (!path.objectName && node[path.propertyName as keyof Object3D] === undefined) return null;
    return new PropertyBinding(this.root, name, path) as unknown as Accessor;
  }
}

function parseTrackName(name: string): TrackPath | null {
  try {
    return PropertyBinding.parseTrackName(name);
  } catch {
    return null;
  }
}

function isOfNode({ objectName }: TrackPath): boolean {
  return !objectName || objectName === 'bones';
}

/** The same for every name of one property of a node, such as a morph by its name and by its number. */
function propertyKeyOf(node: Object3D, path: TrackPath): string {
  const { objectName, objectIndex, propertyName, propertyIndex } = path;
  const owner = isOfNode(path) ? '' : `${objectName}[${objectIndex}].`;
  if (propertyIndex === undefined) return owner + propertyName;
  const morph =
    propertyName === 'morphTargetInfluences' && (node as Mesh).morphTargetDictionary?.[propertyIndex];
  return `${owner}${propertyName}[${typeof morph === 'number' ? morph : propertyIndex}]`;
}
