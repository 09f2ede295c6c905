import type { Import } from './listImports.js';

/**
 * Finds files and folders that import each other in a circle. An import counts between the two siblings where its
 * paths part: `a/b/c.ts` importing `a/d/e.ts` is `a/b` importing `a/d`. Each circle is given as one import a step.
 */
export function findCircles(imports: Import[]): Import[][] {
  const graph = new Map<string, Map<string, Import>>();
  for (const each of imports) {
    const [from, to] = siblingsOf(each);
    graph.set(from, (graph.get(from) ?? new Map()).set(to, each));
  }

  const circles: Import[][] = [];
  const finished = new Set<string>();
  const visit = (node: string, trail: string[], steps: Import[]): void => {
    if (trail.includes(node)) return void circles.push(steps.slice(trail.indexOf(node)));
    if (finished.has(node)) return;
    for (const [next, step] of graph.get(node) ?? []) visit(next, [...trail, node], [...steps, step]);
    finished.add(node);
  };
  for (const node of graph.keys()) visit(node, [], []);
  return circles;
}

function siblingsOf({ from, to }: Import): string[] {
  const paths = [from.split('/'), to.split('/')];
  const depth = paths[0].findIndex((name, index) => name !== paths[1][index]);
  return paths.map((path) => path.slice(0, depth + 1).join('/'));
}
