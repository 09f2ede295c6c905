import { Quaternion, Vector3, type KeyframeTrack, type Object3D } from 'three';
import { positionOf } from '../body/hierarchy.js';
import { SIDES } from '../body/Humanoid.js';
import type { Body } from '../body/measureBody.js';
import { writtenName } from '../model/sceneNodes.js';
import { directionOf, turnOf } from './linkBones.js';
import { evenTrack } from './resample.js';

const FINGER = /index|middle|ring|pinky|little|finger/i;
const NOT_CURLED = /thumb|palm|metacarpal|finger0/i;

/** Tracks that bend each finger joint by `radians`: a donor has no fingers to copy, and flat hands look stiff. */
export function curlFingers({ poser, humanoid, tips }: Body, radians: number): KeyframeTrack[] {
  poser.pose();
  const tracks: KeyframeTrack[] = [];
  for (const side of SIDES) {
    const wrist = tips.get(humanoid!.arms[side])!;
    // In T and A poses the palm faces down and in, so fingers bend about the forward axis.
    const outwards = new Vector3(side === 'Left' ? 1 : -1, 0, 0);
    const swing = new Quaternion().setFromUnitVectors(outwards, directionOf(wrist.node, wrist.position));
    const axis = new Vector3(0, 0, -outwards.x).applyQuaternion(swing);
    wrist.node.traverse((bone) => {
      if (!isFingerJoint(bone, wrist.position)) return;
      const bend = new Quaternion().setFromAxisAngle(
        axis.clone().applyQuaternion(turnOf(bone).invert()),
        radians,
      );
      tracks.push(
        evenTrack(`${bone.name}.quaternion`, 0, [bone.quaternion.clone().multiply(bend).toArray()]),
      );
    });
  }
  return tracks;
}

/** A bone that starts at the wrist is part of the palm, and one that holds a prop would swing it. */
function isFingerJoint(bone: Object3D, wrist: Vector3): boolean {
  const name = writtenName(bone);
  if (bone.type !== 'Bone' || !FINGER.test(name) || NOT_CURLED.test(name)) return false;
  if (
    bone.children.some(
      (child) => child.type !== 'Bone' && child.userData.name && !FINGER.test(writtenName(child)),
    )
  )
    return false;
  const next = bone.children.at(0);
  return !next || positionOf(bone).distanceTo(wrist) > positionOf(bone).distanceTo(positionOf(next));
}
