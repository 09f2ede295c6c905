import type { Page } from 'playwright-core';
import { decide } from '../../demo/game/decide.js';
import { read, step } from './demoHandle.js';

/** The scripted player, on real key presses. `afterTurn` runs after each draw. */
export async function playByKeys(
  page: Page,
  {
    seconds,
    secondsATurn,
    afterTurn,
  }: { seconds: number; secondsATurn: number; afterTurn?: () => Promise<unknown> },
) {
  async function hold(x: number, z: number) {
    const keys = { KeyA: x < 0, KeyD: x > 0, KeyW: z < 0, KeyS: z > 0 };
    for (const [key, down] of Object.entries(keys)) await page.keyboard[down ? 'down' : 'up'](key);
  }
  let view = await read(page);
  for (let turn = 0; turn < Math.round(seconds / secondsATurn) && view.phase !== 'over'; turn++) {
    const { x, z, attack } = decide(view);
    await hold(x, z);
    if (attack) await page.keyboard.press('Space');
    view = await step(page, secondsATurn);
    await afterTurn?.();
  }
  await hold(0, 0);
}
