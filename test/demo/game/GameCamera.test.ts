import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { ahead, ARENA_RADIUS } from '../../../src/demo/game/rules/arena.js';
import { GameCamera } from '../../../src/demo/game/view/GameCamera.js';

it.each([0.45, 0.9, 1.25, 1.9, 2.5])('keeps a hero at the fence on a screen of aspect %d', (aspect) => {
  const camera = Object.assign(new GameCamera(), { aspect, isShort: aspect > 2 });
  for (let heading = 0; heading < 2 * Math.PI; heading += 0.25) {
    const { x, z } = ahead({ x: 0, z: 0 }, heading, ARENA_RADIUS - 0.4);
    camera.track(new Vector3(x, 0, z), false, false, 0, 10);
    for (const height of [0, 1.8]) {
      const onScreen = new Vector3(x, height, z).project(camera);
      expect(Math.abs(onScreen.x)).toBeLessThan(0.85);
      expect(Math.abs(onScreen.y)).toBeLessThan(0.85);
    }
  }
});

it.each([
  [false, 3],
  [true, 1],
])('with reduced motion %s, stands in %d places while swooping and shaken', (calm, places) => {
  const camera = new GameCamera();
  const seen = [0.1, 0.2, 0.3].map((now) => {
    camera.shake(0.1);
    camera.track(new Vector3(), false, calm, now, 0.1);
    return camera.position.toArray().join();
  });
  expect(new Set(seen).size).toBe(places);
});
