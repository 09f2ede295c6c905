import { Object3D } from 'three';
import { describe, expect, it } from 'vitest';
import { FixedClock } from '../../../src/demo/shell/app/FixedClock.js';
import { Quality } from '../../../src/demo/shell/Quality.js';
import { Smoother } from '../../../src/demo/shell/app/Smoother.js';

it.each([30, 60, 144, 1000])('takes 120 fixed steps in a second of %d frames', (frames) => {
  const clock = new FixedClock(1 / 120);
  const steps = Array.from({ length: frames }, () => clock.advance(1 / frames));
  expect(steps.reduce((sum, count) => sum + count)).toBe(120);
});

it('draws a position and a bone evenly at 144 Hz from 60 steps a second, and leaves the simulation alone', () => {
  const bone = new Object3D();
  const root = new Object3D().add(bone);
  const [clock, smoother] = [new FixedClock(1 / 60), new Smoother(root)];
  for (let frame = 1; frame <= 144; frame++) {
    for (let steps = clock.advance(1 / 144); steps > 0; steps--) {
      smoother.remember();
      root.position.x += 3 / 60;
      bone.rotateZ(1 / 60);
    }
    smoother.blend(clock.alpha);
    const shown = Math.max(0, frame / 144 - 1 / 60);
    expect(root.position.x).toBeCloseTo(3 * shown, 6);
    expect(bone.rotation.z).toBeCloseTo(shown, 5);
    smoother.restore();
  }
  expect(root.position.x).toBeCloseTo(3, 9);
});

describe('automatic quality', () => {
  function levelsAfter(quality: Quality, frames: number[]) {
    return frames.flatMap((seconds) => (quality.measure(seconds) ? quality.level : []));
  }
  const steady = (fps: number, seconds: number) => Array.from({ length: fps * seconds }, () => 1 / fps);

  it('drops a level at a time while frames are slow', () => {
    expect(levelsAfter(new Quality(null), steady(15, 20))).toEqual(['medium', 'low', 'lowest']);
    expect(levelsAfter(new Quality(null), [...steady(15, 2), ...steady(60, 20)])).toEqual(['medium']);
  });

  it('is not moved by a stall, a screen capped at 30 fps, or anything once fixed', () => {
    expect(levelsAfter(new Quality(null), [0.25, 0.25, 0.25, ...steady(60, 5), ...steady(30, 5)])).toEqual(
      [],
    );
    expect(levelsAfter(new Quality('high'), steady(5, 20))).toEqual([]);
  });
});
