import type { Material, Mesh, Object3D, SkinnedMesh } from 'three';
import { quote } from '../common/validation/messages.js';
import type { Joint } from './template/Joint.js';
import { JointList } from './template/JointList.js';
import { readPart, type Part } from './template/readPart.js';

/** What a crowd draws of its character. */
export interface Template {
  readonly parts: readonly Part[];
  readonly joints: readonly Joint[];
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
  return { parts, joints: joints.list, warnings };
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
