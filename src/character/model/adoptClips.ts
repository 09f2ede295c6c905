import { AnimationClip, Matrix4, Quaternion, Vector3, type KeyframeTrack, type Object3D } from 'three';
import { contains, positionOf } from '../body/hierarchy.js';
import { limbsByName } from '../body/limbsByName.js';
import { readBoneNames } from '../body/readBoneName.js';
import { isSpline, targetOf } from '../base/tracks.js';
import { wordsOf } from '../base/wordsOf.js';
import { jointsOf, nodesOf, writtenName } from '../base/sceneNodes.js';

/** A bone's name without the namespace that differs from one export to the next. */
function keyOf(node: Object3D): string {
  const name = writtenName(node).replace(/^.*[:|]|^mixamorig\d*/i, '');
  return wordsOf(name).join('') || node.name;
}

/** Each node of `from` that has a namesake in `to`. */
export function matchNodes(from: Object3D, to: Object3D): Map<Object3D, Object3D> {
  // Joints come last, so that they win over a mesh of the same name.
  const byKey = new Map([...nodesOf(to), ...jointsOf(to)].map((node) => [keyOf(node), node]));
  const byName = new Map(nodesOf(to).map((node) => [node.name, node]));
  const matches = new Map<Object3D, Object3D>();
  for (const node of nodesOf(from)) {
    const match = byName.get(node.name) ?? byKey.get(keyOf(node));
    if (match) matches.set(node, match);
  }
  return matches;
}

/**
 * Points another file's clips at a body with the same bone names, in the body's units and proportions.
 * A clip that mostly moves nodes which the body lacks is left out.
 */
export function adoptClips(clips: readonly AnimationClip[], from: Object3D, body: Object3D): AnimationClip[] {
  const matches = matchNodes(from, body);
  const joints = new Set(jointsOf(body));
  const sources = new Map([...matches.keys()].map((node) => [node.name, node]));
  const legs = Object.values(limbsByName(readBoneNames([...joints]))?.legs ?? {});
  const shins = legs.flatMap(({ lower, end }) => [lower, end]).filter((bone) => bone !== undefined);
  const growth = new Vector3().setScalar(
    sizeRatio(matches, shins.length > 0 ? shins : [...joints].filter((joint) => joints.has(joint.parent!))),
  );

  function adopt(track: KeyframeTrack): KeyframeTrack[] {
    const { node, property } = targetOf(track);
    const source = sources.get(node);
    // A primitive's morph track names an object that is no node of the file.
    if (!source) return body.getObjectByName(node) ? [track] : [];
    const target = matches.get(source)!;
    const adopted = track.clone();
    adopted.name = `${target.name}.${property}`;
    // Exporters differ in how they turn and scale what lies above the skeleton, so its top moves as in the world.
    const isTop = joints.has(target) && !joints.has(target.parent!);
    const isCarrier = isTop || (legs.length > 0 && legs.every(({ upper }) => contains(target, upper)));
    const change = target
      .parent!.matrixWorld.clone()
      .invert()
      .scale(growth)
      .multiply(source.parent!.matrixWorld);
    if (property === 'position')
      movePositions(adopted, isCarrier ? change : proportionChange(source, target));
    if (property === 'quaternion' && isTop) turnRotations(adopted, change);
    return [adopted];
  }

  return clips.flatMap((clip) => {
    const tracks = clip.tracks.flatMap(adopt);
    return tracks.length * 3 > clip.tracks.length ? new AnimationClip(clip.name, clip.duration, tracks) : [];
  });
}

/** How much larger the body is, by the summed lengths of some of its bones. */
function sizeRatio(matches: Map<Object3D, Object3D>, bones: Object3D[]): number {
  const wanted = new Set(bones);
  const pairs = [...matches].filter(([, target]) => wanted.has(target));
  const [from, to] = [0, 1].map((side) =>
    pairs.reduce((sum, pair) => sum + positionOf(pair[side]).distanceTo(positionOf(pair[side].parent!)), 0),
  );
  return from > 0 && to > 0 ? to / from : 1;
}

function proportionChange(source: Object3D, target: Object3D): Matrix4 {
  const lengths = [target.position.length(), source.position.length()];
  const ratio = Math.min(...lengths) > 1e-6 ? lengths[0] / lengths[1] : 1;
  const offset = target.position.clone().addScaledVector(source.position, -ratio);
  return new Matrix4().makeScale(ratio, ratio, ratio).setPosition(offset);
}

function movePositions(track: KeyframeTrack, change: Matrix4): void {
  const origin = new Vector3().setFromMatrixPosition(change);
  const value = new Vector3();
  for (let key = 0; key * 3 < track.values.length; key++) {
    value.fromArray(track.values, key * 3).applyMatrix4(change);
    // A spline keeps a tangent on either side of each value, and tangents are directions.
    if (isSpline(track) && key % 3 !== 1) value.sub(origin);
    value.toArray(track.values, key * 3);
  }
}

function turnRotations(track: KeyframeTrack, change: Matrix4): void {
  const turn = new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(change));
  const value = new Quaternion();
  for (let at = 0; at < track.values.length; at += 4) {
    value.fromArray(track.values, at).premultiply(turn).toArray(track.values, at);
  }
}
