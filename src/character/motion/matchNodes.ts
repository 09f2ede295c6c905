import type { Object3D } from 'three';
import { jointsOf, nodesOf, writtenName } from '../base/sceneNodes.js';
import { wordsOf } from '../base/wordsOf.js';

/** A bone's name without the namespace that differs from one export to the next. */
function keyOf(node: Object3D): string {
  const name = writtenName(node).replace(/^.*[:|]|^mixamorig\d*/i, '');
  return wordsOf(name).join('') || node.name;
}

/** Each node of `from` that has a namesake in `to`, parents first. */
export function matchNodes(from: Object3D, to: Object3D): Map<Object3D, Object3D> {
  // Later entries win: a joint over a mesh of the same name, and a bone over its twin below it.
  const byKey = new Map([...nodesOf(to), ...jointsOf(to).reverse()].map((node) => [keyOf(node), node]));
  const byName = new Map(nodesOf(to).map((node) => [node.name, node]));
  const matches = new Map<Object3D, Object3D>();
  const taken = new Set<Object3D>();
  for (const node of nodesOf(from)) {
    const match = byName.get(node.name) ?? byKey.get(keyOf(node));
    if (!match || taken.has(match)) continue;
    matches.set(node, match);
    taken.add(match);
  }
  return matches;
}
