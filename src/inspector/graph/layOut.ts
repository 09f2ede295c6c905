import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { isWithin } from '../analysis/outlineLayers.js';
import type { Diagram, Link } from './diagramOf.js';
import { connect, keepRight, type Box, type Point, type Size } from './geometry.js';

export interface Layout extends Size {
  /** Of states and of groups, by path. */
  readonly boxes: ReadonlyMap<string, Box>;
  /** One for each of the diagram's links. */
  readonly routes: readonly (readonly Point[])[];
}

type Pair = readonly [from: string, to: string];
type Placed = Graph<GraphLabel, NodeLabel, EdgeLabel>;

export const STATE_HEIGHT = 24;
/** Room around the whole, for the marks that stick out of a state. */
const MARGIN = 8;
const ISLAND_GAP = 12;
/** dagre's time grows steeply with its edges. Those past a spanning tree and this many more are drawn straight. */
const MAX_EXTRA_EDGES = 60;

/** Lays each island of linked states out with dagre, and packs the islands to suit the space. */
export function layOut(diagram: Diagram, widthOf: (path: string) => number, space: Size): Layout {
  const anchors = diagram.links.map((link) => anchorsOf(link, diagram));
  const { islands, edges } = plan(diagram, anchors);
  const placed = islands.map((paths) => {
    const across = place(paths, edges, diagram, widthOf, 'LR');
    if (fitOf(across, space) === 1) return across;
    const down = place(paths, edges, diagram, widthOf, 'TB');
    return fitOf(down, space) > fitOf(across, space) * 1.1 ? down : across;
  });

  const boxes = new Map<string, Box>();
  const bends = new Map<string, Point[]>();
  const corners = pack(placed.map(sizeOf), space.width);
  placed.forEach((graph, i) => {
    const shift = ({ x, y }: Point): Point => ({ x: x + corners[i].x, y: y + corners[i].y });
    for (const path of graph.nodes()) {
      const { x = 0, y = 0, width, height } = graph.node(path);
      boxes.set(path, { ...shift({ x: x - width / 2, y: y - height / 2 }), width, height });
    }
    for (const edge of graph.edges()) {
      const points = graph.edge(edge).points!.slice(1, -1).map(shift);
      bends.set(keyOf([edge.v, edge.w]), points).set(keyOf([edge.w, edge.v]), points.toReversed());
    }
  });

  const linked = new Set(diagram.links.map(({ from, to }) => keyOf([from, to])));
  const routes = diagram.links.map(({ from, to }, i) => {
    const route = connect(boxes.get(from)!, bends.get(keyOf(anchors[i])) ?? [], boxes.get(to)!);
    return linked.has(keyOf([to, from])) ? keepRight(route, 3) : route;
  });
  const ends = corners.map(({ x, y }, i) => ({
    x: x + sizeOf(placed[i]).width,
    y: y + sizeOf(placed[i]).height,
  }));
  const [width, height] = (['x', 'y'] as const).map(
    (axis) => Math.max(...ends.map((end) => end[axis])) + MARGIN,
  );
  return { width, height, boxes, routes };
}

/** dagre cannot join groups, so a group's first state stands in for it. */
function anchorsOf({ from, to }: Link, { states }: Diagram): Pair {
  const first = (outer: string): string => states.find(({ path }) => isWithin(path, outer))!.path;
  return [first(from), first(to)];
}

/** One edge for each linked pair, pointing away from the first state, and the islands that they make. */
function plan(
  { initial, states }: Diagram,
  anchors: readonly Pair[],
): { islands: string[][]; edges: Pair[] } {
  const order = new Map<string, number>();
  const tree: Pair[] = [];
  for (const start of [initial, ...states.map(({ path }) => path)]) {
    const queue = order.has(start) ? [] : [start];
    if (queue.length > 0) order.set(start, order.size);
    for (const path of queue) {
      for (const [from, to] of anchors) {
        if (from !== path || order.has(to)) continue;
        order.set(to, order.size);
        queue.push(to);
        tree.push([from, to]);
      }
    }
  }
  const outward = anchors.map(([a, b]): Pair => (order.get(a)! < order.get(b)! ? [a, b] : [b, a]));
  const pairs = [...new Map([...tree, ...outward].map((pair) => [keyOf(pair), pair])).values()];

  const islandOf = new Map([...order.keys()].map((path) => [path, [path]]));
  const inGroups = states.flatMap(({ path, group }): Pair[] =>
    group ? [[path, firstInOutermost(path, states)]] : [],
  );
  for (const [a, b] of [...pairs, ...inGroups]) {
    const [kept, merged] = [islandOf.get(a)!, islandOf.get(b)!];
    if (kept === merged) continue;
    kept.push(...merged);
    for (const path of merged) islandOf.set(path, kept);
  }
  return { islands: [...new Set(islandOf.values())], edges: pairs.slice(0, tree.length + MAX_EXTRA_EDGES) };
}

function firstInOutermost(path: string, states: Diagram['states']): string {
  const outermost = path.split('.', 2).join('.');
  return states.find((state) => isWithin(state.path, outermost))!.path;
}

function place(
  paths: readonly string[],
  edges: readonly Pair[],
  diagram: Diagram,
  widthOf: (path: string) => number,
  rankdir: 'LR' | 'TB',
): Placed {
  const members = new Set(paths);
  const groups = diagram.groups.filter((group) => paths.some((path) => isWithin(path, group.path)));
  const states = diagram.states.filter(({ path }) => members.has(path));
  const graph: Placed = new Graph({ compound: true });
  graph.setGraph({ rankdir, nodesep: 12, edgesep: 8, ranksep: rankdir === 'LR' ? 26 : 22 });
  for (const { path } of groups) graph.setNode(path, { width: 0, height: 0 });
  for (const { path } of states) graph.setNode(path, { width: widthOf(path), height: STATE_HEIGHT });
  for (const { path, group } of [...groups, ...states]) if (group) graph.setParent(path, group);
  for (const [from, to] of edges) if (members.has(from)) graph.setEdge(from, to, {});
  layout(graph);
  return graph;
}

/** The top left corners of boxes set in rows. */
function pack(sizes: readonly Size[], spaceWidth: number): Point[] {
  const right = Math.max(spaceWidth - MARGIN, ...sizes.map(({ width }) => width + MARGIN));
  let [x, y, rowHeight] = [MARGIN, MARGIN, 0];
  return sizes.map(({ width, height }) => {
    if (x + width > right) [x, y, rowHeight] = [MARGIN, y + rowHeight + ISLAND_GAP, 0];
    const corner = { x, y };
    x += width + 2 * ISLAND_GAP;
    rowHeight = Math.max(rowHeight, height);
    return corner;
  });
}

function sizeOf(graph: Placed): Size {
  const { width = 0, height = 0 } = graph.graph();
  return { width, height };
}

function fitOf(graph: Placed, space: Size): number {
  const { width, height } = sizeOf(graph);
  return Math.min(space.width / width, space.height / height, 1);
}

function keyOf(pair: Pair): string {
  return JSON.stringify(pair);
}
