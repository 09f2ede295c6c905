import { AnimationClip, NumberKeyframeTrack, Object3D } from 'three';
import { Animator, type Controller } from 'three-animator';
import { CLIPS, fighter } from './controllers.js';

/** A body whose x is the place in Run, and whose y is the place in Attack. */
export function createFighter(controller: Controller = fighter) {
  const body = new Object3D();
  const axes = { Idle: 'z', Run: 'x', Attack: 'y' };
  const clips = CLIPS.map(
    ({ name, duration }) =>
      new AnimationClip(name, duration, [
        new NumberKeyframeTrack(`.position[${axes[name]}]`, [0, duration], [0, 1]),
      ]),
  );
  const animator = new Animator(body, clips, controller);
  const play = (seconds: number, fps = 60) => {
    for (let i = 0; i < Math.round(seconds * fps); i++) animator.update(1 / fps);
  };
  return { body, animator, play };
}
