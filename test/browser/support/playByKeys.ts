import type { Page } from 'playwright-core';
import type { Intent } from '../../../src/demo/hero/Hero.js';
import { decide } from '../../demo/game/decide.js';
import { read, step } from './demoHandle.js';

/** Holds and taps the real keys that make this move. */
export async function pressKeys(page: Page, { x, z, attack, wave, roll, charge }: Intent) {
  const held = { KeyA: x < 0, KeyD: x > 0, KeyW: z < 0, KeyS: z > 0, ShiftLeft: charge };
  const tapped = { Space: attack, KeyE: wave, KeyF: roll };
  for (const [key, down] of Object.entries(held)) await page.keyboard[down ? 'down' : 'up'](key);
  for (const [key, down] of Object.entries(tapped)) if (down) await page.keyboard.press(key);
}

/** The naive scripted player, on real key presses. */
export async function playByKeys(
  page: Page,
  { seconds, secondsATurn }: { seconds: number; secondsATurn: number },
) {
  let view = await read(page);
  for (let turn = 0; turn < Math.round(seconds / secondsATurn) && view.phase !== 'over'; turn++) {
    await pressKeys(page, decide(view));
    view = await step(page, secondsATurn);
  }
  await pressKeys(page, { x: 0, z: 0 });
}
