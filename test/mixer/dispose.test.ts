import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Scene, Vector3 } from 'three';
import { Animator, defineController } from 'three-animator';
import { lookAt, twoBoneIK } from 'three-animator/ik';
import { expect, it } from 'vitest';
import { figure } from '../support/figure.js';
import { RANDOM_CLIPS } from '../support/randomControllers.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const controller = defineController({
  layers: [
    { name: 'Base', states: { Walk: { clip: 'A', mirror: true }, Roll: { clip: 'Roll' } } },
    { name: 'Arms', mask: { include: ['Spine'], space: 'model' }, states: { Aim: { clip: 'B' } } },
    { name: 'Lean', mode: 'additive', states: { Lean: { clip: 'C' } } },
  ],
});

/** Disposes of an animator in the middle of a fade, with every part of its body at work. */
function playAndDispose(): WeakRef<Scene> {
  const { root } = figure();
  const scene = new Scene().add(root);
  const animator = new Animator(root, RANDOM_CLIPS, controller, { rootMotion: { apply: true } });
  const target = new Vector3(1, 3, 1);
  animator.addModifier(lookAt({ bones: ['Spine'], target }));
  animator.addModifier(twoBoneIK({ tip: 'Hand', target }));
  animator.update(0.2);
  animator.crossFade('Base.Roll', { duration: 1 });
  animator.update(0.5);
  animator.dispose();
  return new WeakRef(scene);
}

it('keeps no hold on the scene after dispose, while its clips and controller live on', async () => {
  const scene = playAndDispose();
  // A WeakRef holds its target until the present task ends.
  await setImmediate();
  collectGarbage();
  expect(scene.deref() === undefined).toBe(true);
});
