import assert from 'node:assert/strict';
import { AnimationClip, Object3D, VectorKeyframeTrack } from 'three';
import { Animator, defineController } from 'three-animator';
import { seededRandom } from '../../src/demo/shell/seededRandom.js';

const SECONDS = 30 * 24 * 3600;
/** No float holds these lengths exactly, so any drift adds up. */
const WALK_SECONDS = 0.7;
const ATTACK_SECONDS = 0.6;
const LONGEST_FRAME_SECONDS = 0.25;

const controller = defineController({
  parameters: { attack: { type: 'trigger' } },
  layers: [
    { name: 'Base', states: { Walk: { clip: 'Walk', events: [{ name: 'step', at: 0.25 }] } } },
    {
      name: 'Arms',
      states: { Rest: {}, Attack: { clip: 'Attack', loop: false, events: [{ name: 'hit', at: 0.5 }] } },
      transitions: [
        { from: 'Rest', to: 'Attack', when: ['attack'], duration: 0.1 },
        { from: 'Attack', to: 'Rest', exitTime: 0.9, duration: 0.1 },
      ],
    },
  ],
});

function clip(name: string, seconds: number): AnimationClip {
  return new AnimationClip(name, seconds, [
    new VectorKeyframeTrack('.position', [0, seconds], [0, 0, 0, 0, 1, 0]),
  ]);
}

/** One loop that is never left, and a swing every few seconds, in frames of random length. */
export function runThirtyDays(seed: number): void {
  const random = seededRandom(seed);
  const body = new Object3D();
  const animator = new Animator(
    body,
    [clip('Walk', WALK_SECONDS), clip('Attack', ATTACK_SECONDS)],
    controller,
  );
  const count = { frames: 0, steps: 0, swings: 0, hits: 0 };
  animator.on('step', () => count.steps++);
  animator.on('hit', () => count.hits++);

  let [now, swungAt, swingsAt] = [0, -Infinity, 0];
  while (now < SECONDS) {
    if (now >= swingsAt) {
      animator.trigger('attack');
      count.swings++;
      [swungAt, swingsAt] = [now, now + 1 + random() * 4];
    }
    // Whole 1024ths of a second add up exactly, so `now` is a true clock to check against.
    const delta = Math.ceil(random() * LONGEST_FRAME_SECONDS * 1024) / 1024;
    animator.update(delta);
    now += delta;
    count.frames++;
    const stepsDue = Math.floor(now / WALK_SECONDS + 0.75);
    const hitsDue = count.swings - (now - swungAt < ATTACK_SECONDS / 2 ? 1 : 0);
    if (count.steps === stepsDue && count.hits === hitsDue && Number.isFinite(body.position.y)) continue;
    assert.fail(`At ${now} s, ${stepsDue} steps and ${hitsDue} hits were due: ${JSON.stringify(count)}`);
  }
  console.log('In 30 days, each event fired once and in its own frame:', count);
}
