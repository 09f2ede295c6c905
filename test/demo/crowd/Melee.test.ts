import { parseController } from 'three-animator';
import { setController } from 'three-animator/tools';
import { describe, expect, it } from 'vitest';
import { Melee } from '../../../src/demo/crowd/Melee.js';
import { crowdBackend, plainBackend } from '../../../src/demo/crowd/backends.js';
import { loadDemoKnight } from './loadDemoKnight.js';

const knight = await loadDemoKnight();

function playFor(melee, seconds) {
  for (let step = 0; step < seconds * 30; step++) {
    melee.step(1 / 30);
    melee.backend.update(1 / 30);
  }
}

describe('the crowd scene', () => {
  it('plays the very same melee on a crowd and on plain animators', () => {
    const [asCrowd, switched] = [new Melee(crowdBackend(knight), 1), new Melee(crowdBackend(knight), 1)];
    for (const melee of [asCrowd, switched]) {
      melee.setCount(30);
      playFor(melee, 3);
      if (melee === switched) melee.setBackend(plainBackend(knight, () => {}));
      playFor(melee, 5);
    }
    expect(asCrowd.hits).toBeGreaterThan(30);
    expect([switched.hits, switched.balls]).toEqual([asCrowd.hits, asCrowd.balls]);
  });

  it.each([crowdBackend, (character) => plainBackend(character, () => {})])(
    "gives everyone the first knight's edits, those who come later too",
    (createBackend) => {
      const melee = new Melee(createBackend(knight), 1);
      melee.setCount(10);
      const { animator } = melee.knights[0].body;
      setController(
        animator,
        parseController(JSON.stringify(animator.controller).replace('"Idle"}', '"Cheer"}')),
      );
      melee.shareController();
      melee.setCount(12);
      const clips = melee.knights.map(
        ({ body }) => body.animator.inspect().layers[0].playheads[0].clips[0].name,
      );
      expect(clips).toEqual(Array(12).fill('Cheer'));
    },
  );

  it('stays inside the fence and spread over the field as the count changes', () => {
    const melee = new Melee(crowdBackend(knight), 2);
    for (const count of [200, 11, 100]) {
      melee.setCount(count);
      playFor(melee, count === 100 ? 60 : 1);
    }
    const reaches = melee.knights.map(({ x, z }) => Math.hypot(x, z) / melee.radius);
    expect(reaches).toHaveLength(100);
    expect(Math.max(...reaches)).toBeLessThan(1);
    expect(reaches.filter((reach) => reach < Math.SQRT1_2).length).toBeGreaterThan(30);
  });
});
