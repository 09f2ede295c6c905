import type { Mesh, Object3D } from 'three';

/** The nodes of a file, parents first, without the objects that three adds for a mesh's primitives. */
export function nodesOf(scene: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  scene.traverse((node) => {
    if (typeof node.userData.name === 'string') nodes.push(node);
  });
  return nodes;
}

/** A node's name as the file wrote it. */
export function writtenName(node: Object3D): string {
  return (node.userData.name as string | undefined) ?? node.name;
}

/** A skeleton's joints; with no skeleton, every node, since rigid parts are then what moves. */
export function jointsOf(scene: Object3D): Object3D[] {
  const nodes = nodesOf(scene);
  const bones = nodes.filter((node) => node.type === 'Bone');
  return bones.length > 0 ? bones : nodes;
}

/** The meshes that belong to this node itself. */
export function meshesOf(node: Object3D): Mesh[] {
  const own = [node, ...node.children.filter((child) => child.userData.name === undefined)];
  return own
    .flatMap((object) => (object.type === 'Group' && object !== node ? object.children : object))
    .filter(isDrawn);
}

export function isDrawn(object: Object3D): object is Mesh {
  return 'geometry' in object;
}
