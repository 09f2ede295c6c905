import { PropertyBinding, type Object3D, type Quaternion, type SkinnedMesh, type Vector3 } from 'three';
import type { Mask } from '../controller/tables.js';
import { unknownName } from '../common/validation/messages.js';
import { mapName, type NameMap } from '../playback/clips.js';
import { BoundProperty } from './BoundProperty.js';
import type { Channel } from './Repertoire.js';

/** What a channel moves on one body. */
export interface Target {
  /** The node that masks go by. */
  readonly node: Object3D;
  /** Null for all but these three. */
  readonly transform: 'position' | 'quaternion' | 'scale' | null;
  readonly outlet: Vector3 | Quaternion | BoundProperty;
  /** The value at binding. */
  readonly rest: readonly number[];
}

/** Finds the nodes of one body by the names that tracks, masks and options give. */
export class Targets {
  private readonly byName = new Map<string, Object3D>();

  constructor(
    readonly root: Object3D,
    private readonly boneMap: NameMap | undefined,
  ) {
    // As three's own search goes: the root, its skeleton, then the first of each name in the tree.
    const add = (node: Object3D): void => {
      if (!this.byName.has(node.name)) this.byName.set(node.name, node);
    };
    add(root);
    (root as Partial<SkinnedMesh>).skeleton?.bones.forEach(add);
    root.traverse(add);
    this.byName.delete('');
  }

  /** Null if the channel moves nothing here. */
  of({ name, path, curve }: Channel): Target | null {
    const owner =
      path && (this.byName.get(path.nodeName) ?? PropertyBinding.findNode(this.root, path.nodeName));
    if (!path || !owner) return null;
    const { objectName, objectIndex, propertyName: property, propertyIndex } = path;
    const node = objectName === 'bones' ? boneOf(owner as SkinnedMesh, objectIndex) : (owner as Object3D);
    if (!node) return null;
    const isOfNode = !objectName || objectName === 'bones';
    const isOwn = isOfNode && propertyIndex === undefined;
    if (isOwn && (property === 'position' || property === 'quaternion' || property === 'scale')) {
      return { node, transform: property, outlet: node[property], rest: node[property].toArray() };
    }
    // Asking three to bind a property that is not there would log an error for every animator.
    if (!objectName && node[property as keyof Object3D] === undefined) return null;
    const outlet = new BoundProperty(new PropertyBinding(this.root, name, path), curve, !isOfNode);
    const rest = [...outlet.value];
    return rest.length > 0 ? { node, transform: null, outlet, rest } : null;
  }

  /** By the controller's name for it. */
  bone(name: string, purpose: string): Object3D {
    const ownName = mapName(name, this.boneMap);
    // GLTFLoader strips the colon from a name such as "mixamorig:Spine".
    const bone =
      this.byName.get(ownName) ??
      this.byName.get(PropertyBinding.sanitizeNodeName(ownName)) ??
      this.root.getObjectByProperty('uuid', ownName);
    if (bone) return bone;
    throw new Error(
      `${unknownName('bone', ownName, this.byName.keys())} ${purpose}; a boneMap can rename it.`,
    );
  }

  /** Gives the test of whether a node is inside a layer's mask. */
  mask(mask: Mask | null, layerName: string): (node: Object3D) => boolean {
    if (!mask) return () => true;
    const purpose = `The mask of the layer "${layerName}" needs it`;
    const verdicts = new Map<Object3D, boolean>();
    for (const name of mask.include) verdicts.set(this.bone(name, purpose), true);
    for (const name of mask.exclude) verdicts.set(this.bone(name, purpose), false);
    return (node) => {
      for (let above: Object3D | null = node; above; above = above.parent) {
        const verdict = verdicts.get(above);
        if (verdict !== undefined) return verdict;
      }
      return mask.include.length === 0;
    };
  }
}

function boneOf({ skeleton }: Partial<SkinnedMesh>, nameOrIndex: string): Object3D | undefined {
  return skeleton?.getBoneByName(nameOrIndex) ?? skeleton?.bones[Number(nameOrIndex)];
}
