import { Quaternion, Vector3, type KeyframeTrack, type Object3D } from 'three';
import type { Body } from '../body/Body.js';
import { positionOf } from '../body/hierarchy.js';
import { SIDES } from '../body/Humanoid.js';
import { directionOf, turnOf } from '../body/posing.js';
import { writtenName } from '../base/sceneNodes.js';
import { evenTrack } from './resample.js';

const DIGIT = /index|middle|ring|pinky|little|finger|thumb/i;
const THUMB = /thumb|finger0/i;
const THUMB_SHARE = 0.55;

/** Tracks that bend each finger joint by `radians`: a donor has no fingers to copy, and flat hands look stiff. */
export function curlFingers({ poser, humanoid, tips }: Body, radians: number): KeyframeTrack[] {
  poser.pose();
  const tracks: KeyframeTrack[] = [];
  for (const side of SIDES) {
    const wrist = tips.get(humanoid!.arms[side])!;
    // Directions are given for a T pose, palm down and thumb forward, and swung onto this arm.
    const outwards = side === 'Left' ? 1 : -1;
    const swing = new Quaternion().setFromUnitVectors(
      new Vector3(outwards, 0, 0),
      directionOf(wrist.node, wrist.position),
    );
    wrist.node.traverse((bone) => {
      if (!isFingerJoint(bone, wrist.position)) return;
      const isThumb = THUMB.test(writtenName(bone));
      const towards = (isThumb ? new Vector3(outwards, -0.7, -0.8) : new Vector3(0, -1, 0)).applyQuaternion(
        swing,
      );
      const axis = directionAlong(bone).cross(towards).normalize().applyQuaternion(turnOf(bone).invert());
      const bend = new Quaternion().setFromAxisAngle(axis, radians * (isThumb ? THUMB_SHARE : 1));
      tracks.push(
        evenTrack(`${bone.name}.quaternion`, 0, 0, () =>
          bone.quaternion.clone().multiply(bend).normalize().toArray(),
        ),
      );
    });
  }
  return tracks;
}

function directionAlong(bone: Object3D): Vector3 {
  const next = bone.children.at(0);
  return next ? directionOf(bone, positionOf(next)) : directionOf(bone.parent!, positionOf(bone));
}

/** A bone that starts at the wrist is part of the palm, and one that holds a prop would swing it. */
function isFingerJoint(bone: Object3D, wrist: Vector3): boolean {
  const isDigit = (node: Object3D): boolean => DIGIT.test(writtenName(node));
  if (bone.type !== 'Bone' || !isDigit(bone) || !bone.children.every(isDigit)) return false;
  const next = bone.children.at(0);
  return !next || positionOf(bone).distanceTo(wrist) > positionOf(bone).distanceTo(positionOf(next));
}
