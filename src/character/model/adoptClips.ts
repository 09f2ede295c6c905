import { AnimationClip, Matrix4, Quaternion, Vector3, type KeyframeTrack, type Object3D } from 'three';
import { isSpline, targetOf } from '../tracks.js';
import { wordsOf } from '../wordsOf.js';
import { jointsOf, nodesOf, writtenName } from './sceneNodes.js';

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
  const growth = sizeRatio(matches, joints);

  function adopt(track: KeyframeTrack): KeyframeTrack[] {
    const { node, property } = targetOf(track);
    const source = sources.get(node);
    // A primitive's morph track names an object that is no node of the file.
    if (!source) return body.getObjectByName(node) ? [track] : [];
    const target = matches.get(source)!;
    const adopted = track.clone();
    adopted.name = `${target.name}.${property}`;
    // Exporters differ in how they turn and scale what lies above the skeleton.
    const isTop = joints.has(target) && !joints.has(target.parent!);
    const change = isTop
      ? target
          .parent!.matrixWorld.clone()
          .invert()
          .scale(new Vector3().setScalar(growth))
          .multiply(source.parent!.matrixWorld)
      : undefined;
    if (property === 'position') movePositions(adopted, change ?? proportionChange(source, target));
    if (property === 'quaternion' && change) turnRotations(adopted, change);
    return [adopted];
  }

  return clips.flatMap((clip) => {
    const tracks = clip.tracks.flatMap(adopt);
    return tracks.length * 3 > clip.tracks.length ? new AnimationClip(clip.name, clip.duration, tracks) : [];
  });
}

/** How much larger the body is, by the summed lengths of the bones in common. */
function sizeRatio(matches: Map<Object3D, Object3D>, joints: Set<Object3D>): number {
  const lengthOf = (node: Object3D): number =>
    node.getWorldPosition(new Vector3()).distanceTo(node.parent!.getWorldPosition(new Vector3()));
  let from = 0;
  let to = 0;
  for (const [source, target] of matches) {
    if (!joints.has(target) || !joints.has(target.parent!)) continue;
    from += lengthOf(source);
    to += lengthOf(target);
  }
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
