import { MathUtils, Vector3 } from 'three';
import type { Skeleton } from '../Skeleton.js';
import { turn, type PosedSkeleton } from './PosedSkeleton.js';
import type { Clip } from './Pose.js';
import { samplePose } from './samplePose.js';
import { solvePose } from './solvePose.js';
import { tumble } from './tumble.js';

/** A soft part answers to where its base was over the last few frames: a damped spring's ringing. */
const RINGING = [0.2, 0.36, 0.38, 0.28, 0.12, -0.04, -0.12, -0.12, -0.06];
const RINGING_STEP_SECONDS = 1 / 30;

/** The figure at each of a clip's evenly spaced frames, with plume and cape trailing the body. */
export function bakeClip(skeleton: Skeleton, clip: Clip): PosedSkeleton[] {
  const figures = Array.from({ length: clip.frames + 1 }, (_, frame) => {
    const pose = samplePose(clip, frame / clip.frames);
    const figure = solvePose(skeleton, pose);
    if (clip.tumbles) tumble(figure, pose);
    return figure;
  });
  if (clip.additive) return figures;
  figures.forEach((figure, frame) => {
    const [wind] = samplePose(clip, frame / clip.frames).wind;
    const plume = recentVelocity('Plume', figures, frame, clip);
    figure.rotations.set(
      'Plume',
      turn(-wind * 0.2 - limit(plume.z * 9 + plume.y * 22, 30), 0, limit(plume.x * 22, 30)),
    );
    if (!skeleton.bones.includes('Cape')) return;
    const cape = recentVelocity('Cape', figures, frame, clip);
    const lift = wind + limit(cape.z * 14 - cape.y * 20 + Math.abs(cape.x) * 22, 40);
    figure.rotations.set('Cape', turn(Math.max(lift, -4), 0, -limit(cape.x * 24, 25)));
  });
  return figures;
}

/** The recent velocity of a bone's joint in metres a second, along its parent's axes. */
function recentVelocity(
  bone: 'Plume' | 'Cape',
  figures: PosedSkeleton[],
  frame: number,
  clip: Clip,
): Vector3 {
  const positionAt = (steps: number) => {
    const back = frame - (steps * RINGING_STEP_SECONDS * clip.frames) / clip.seconds;
    const at = clip.loop ? MathUtils.euclideanModulo(back, clip.frames) : Math.max(back, 0);
    const [before, after] = [Math.floor(at), Math.ceil(at)].map((index) =>
      figures[index].positionInModel(bone),
    );
    return before.lerp(after, at % 1);
  };
  const velocity = new Vector3();
  RINGING.forEach((weight, steps) =>
    velocity.addScaledVector(positionAt(steps).sub(positionAt(steps + 1)), weight / RINGING_STEP_SECONDS),
  );
  const figure = figures[frame];
  return velocity.applyQuaternion(figure.rotationInModel(figure.skeleton.parentOf(bone)).invert());
}

const limit = (value: number, max: number): number => max * Math.tanh(value / max);
