import { Box3, Plane, Vector3, type Object3D } from 'three';
import { mirrorName } from '../../playback/motion/mirrorName.js';
import type { BoundSkeleton } from '../skeleton/BoundSkeleton.js';

/** As a share of the skeleton's size: how far a bone may be from where its twin's reflection falls. */
const POSITION_TOLERANCE = 0.02;
/** A plane within about 10° of one of the root's own is taken to be that one. */
const SNAP_COSINE = 0.985;

/** How a skeleton's two sides match, at rest. */
export interface Symmetry {
  /** In the root's space. */
  readonly plane: Plane;
  /** Each node's counterpart. One on the middle is its own, and one with none, such as a lone prop, is left out. */
  readonly twins: ReadonlyMap<Object3D, Object3D>;
  /** A node whose twin by name does not stand at its reflection, if there is one. */
  readonly lopsided: Object3D | undefined;
}

/** Pairs nodes from the root down: among a twin's children, by name, and failing that by position. */
export function findTwins(skeleton: BoundSkeleton): Symmetry {
  const places = new Map<Object3D, Vector3>();
  skeleton.root.traverse((node) =>
    places.set(node, new Vector3().setFromMatrixPosition(skeleton.restMatrix(node))),
  );
  const plane = findPlane(places);
  const tolerance =
    POSITION_TOLERANCE *
    new Box3()
      .setFromPoints([...places.values()])
      .getSize(new Vector3())
      .length();
  const gap = (a: Object3D, b: Object3D): number => reflect(places.get(a)!, plane).distanceTo(places.get(b)!);
  const twins = new Map([[skeleton.root, skeleton.root]]);
  skeleton.root.traverse((node) => {
    const candidates = node === skeleton.root ? [] : (twins.get(node.parent!)?.children ?? []);
    const twin = twinByName(node, candidates) ?? twinByPosition(node, candidates, gap, tolerance);
    if (twin) twins.set(node, twin);
  });
  const lopsided = [...twins].find(([node, twin]) => node !== twin && gap(node, twin) > 5 * tolerance)?.[0];
  return { plane, twins, lopsided };
}

function twinByName(node: Object3D, candidates: readonly Object3D[]): Object3D | undefined {
  const wanted = mirrorName(node.name);
  const named = wanted === node.name ? undefined : candidates.find(({ name }) => name === wanted);
  return named ?? candidates.find(({ name }) => differsBySide(node.name, name));
}

/** GLTFLoader strips the dot from "hand.l", which leaves only one letter to tell the sides by. */
function differsBySide(a: string, b: string): boolean {
  const differences = a.split('').flatMap((letter, i) => (letter === b[i] ? [] : letter + b[i]));
  return a.length === b.length && differences.length === 1 && /^(lr|rl|LR|RL)$/.test(differences[0]);
}

function twinByPosition(
  node: Object3D,
  candidates: readonly Object3D[],
  gap: (a: Object3D, b: Object3D) => number,
  tolerance: number,
): Object3D | undefined {
  // Two collar bones may start at one point, so their children's places count too.
  const reach = (other: Object3D): number =>
    node.children.length > 0 && other.children.length > 0
      ? Math.min(...other.children.map((child) => gap(node.children[0], child)))
      : 0;
  const near = candidates.filter((other) => gap(node, other) <= tolerance);
  const isMiddle = candidates.includes(node);
  if (isMiddle && near.includes(node) && reach(node) <= tolerance) return node;
  const [nearest] = near.sort((a, b) => gap(node, a) + reach(a) - gap(node, b) - reach(b));
  // A child of the middle that has no twin mirrors its own motion.
  return nearest ?? (isMiddle ? node : undefined);
}

/** The plane between siblings whose names are each other's mirror, and their children; with none, x = 0. */
function findPlane(places: ReadonlyMap<Object3D, Vector3>): Plane {
  const across = new Vector3();
  const middle = new Vector3();
  let pairs = 0;
  const addPair = (a: Object3D, b: Object3D | undefined): void => {
    if (!b) return;
    const span = places.get(a)!.clone().sub(places.get(b)!);
    across.addScaledVector(span, span.dot(across) < 0 ? -1 : 1);
    middle.add(places.get(a)!).add(places.get(b)!);
    pairs++;
    for (const child of a.children) addPair(child, twinByName(child, b.children));
  };
  for (const parent of places.keys())
    for (const node of parent.children) addPair(node, twinByName(node, parent.children));
  if (across.lengthSq() === 0) return new Plane(new Vector3(1, 0, 0), 0);
  across.normalize();
  const axes = [new Vector3(1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, 1, 0)];
  const normal = axes.find((axis) => Math.abs(axis.dot(across)) > SNAP_COSINE) ?? across;
  return new Plane().setFromNormalAndCoplanarPoint(normal, middle.divideScalar(2 * pairs));
}

function reflect(point: Vector3, plane: Plane): Vector3 {
  return point.clone().addScaledVector(plane.normal, -2 * plane.distanceToPoint(point));
}
