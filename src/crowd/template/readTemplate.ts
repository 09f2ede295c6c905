import { Box3, Vector3, type Material, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import { quote } from '../../common/validation/messages.js';
import type { Joint } from './Joint.js';
import { JointList } from './JointList.js';
import { readPart, type Part } from './readPart.js';
import { localMatrixOf, matrixWithin } from './transforms.js';

/** What a crowd draws of its character. */
export interface Template {
  readonly parts: readonly Part[];
  readonly joints: readonly Joint[];
  /** The longest side of the character at rest, in its root's space. For a person, that is about the height. */
  readonly size: number;
  /** Whether the root's own scale mirrors it. */
  readonly isMirrored: boolean;
  /** What could not be taken over, in sentences. */
  readonly warnings: readonly string[];
}

/** Reads a character's visible meshes. */
export function readTemplate(root: Object3D): Template {
  const joints = new JointList(root);
  const parts: Part[] = [];
  const warnings: string[] = [];
  root.traverseVisible((node) => {
    const problem = problemWith(node);
    if (problem) warnings.push(`${quote(node.name)} is left out: ${problem}.`);
    else if ('isMesh' in node) parts.push(readPart(node as Mesh, root, joints));
    if ((node as Mesh).morphTargetInfluences?.some((influence) => influence !== 0)) {
      warnings.push(`${quote(node.name)} is drawn without its morph targets.`);
    }
  });
  const isMirrored = localMatrixOf(root).determinant() < 0;
  return { parts, joints: joints.list, size: sizeOf(root, joints.list), isMirrored, warnings };
}

function sizeOf(root: Object3D, joints: readonly Joint[]): number {
  const box = new Box3();
  for (const { node, offset, bounds } of joints) {
    box.union(bounds.clone().applyMatrix4(matrixWithin(root, node).multiply(offset)));
  }
  return Math.max(...box.getSize(new Vector3()));
}

function problemWith(node: Object3D): string | null {
  const otherKinds = ['isLine', 'isPoints', 'isSprite', 'isLight', 'isInstancedMesh', 'isBatchedMesh'];
  if (otherKinds.some((kind) => kind in node)) return 'a crowd draws only plain and skinned meshes';
  if (!('isMesh' in node)) return null;
  if ([(node as Mesh).material].flat().some(hasOwnVertexShader)) {
    return 'a crowd cannot skin a material that has a vertex shader of its own';
  }
  return (node as SkinnedMesh).bindMode === 'detached'
    ? 'a crowd cannot draw a skin that is bound detached'
    : null;
}

function hasOwnVertexShader(material: Material & { vertexNode?: unknown }): boolean {
  return 'isShaderMaterial' in material || Boolean(material.vertexNode);
}
