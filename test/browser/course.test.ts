import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { hasBrowser, usePages } from './support/browser.js';
import { skipDrawing } from './support/devices.js';

/** Plays on, and gives what the panel shows and where he is. */
async function after(page: Page, seconds: number) {
  await page.evaluate((delta) => window.demo.step(delta), seconds);
  return {
    shown: await page.locator('.course-state .current').textContent(),
    path: await page.locator('.course-state strong').textContent(),
    x: await page.evaluate(() => window.demo.read().hero.x),
  };
}

describe.skipIf(!hasBrowser)('the course', () => {
  const pages = usePages();

  it('runs, brakes, turns and runs back by keyboard, showing each state', async () => {
    const page = await pages.demo('course');
    await page.keyboard.down('KeyD');
    const { x, ...running } = await after(page, 0.8);
    expect(running).toEqual({ shown: 'Run', path: 'Base.RunRight' });
    expect(x).toBeGreaterThan(2);

    await page.keyboard.up('KeyD');
    expect(await after(page, 0.2)).toEqual({ shown: 'Brake', path: 'Base.Brake', x });

    await page.keyboard.down('KeyA');
    expect(await after(page, 0.2)).toEqual({ shown: 'Turn', path: 'Base.TurnLeft', x });
    expect(await page.evaluate(() => window.demo.animator.get('facingRight'))).toBe(false);

    const back = await after(page, 0.2);
    expect(back).toMatchObject({ shown: 'Run', path: 'Base.RunLeft' });
    expect(back.x).toBeLessThan(x - 0.3);

    await page.keyboard.down('Shift');
    expect(await after(page, 0.4)).toMatchObject({ shown: 'Walk' });
    await page.keyboard.press('Space');
    expect(await after(page, 0.1)).toMatchObject({ shown: 'Dash' });
    await page.keyboard.up('KeyA');
    await page.keyboard.press('KeyR');
    expect(await after(page, 0.1)).toEqual({ shown: 'Idle', path: 'Base.Idle', x: 0 });
  });

  it('counts down after a pause in real time, while the runner and the clock wait', async () => {
    const page = await pages.blank();
    await page.goto(pages.url('?quality=low#/course'));
    await skipDrawing(page);
    await page.evaluate('demo.ready');
    await page.keyboard.down('KeyD');
    await page.waitForFunction('demo.read().seconds > 0');
    await page.keyboard.press('KeyP');
    await page.waitForFunction("demo.read().phase === 'paused'");
    const paused = await page.evaluate<{ seconds: number }>('demo.read()');
    const counting = await page.evaluate(`document.querySelector('.course-menu .primary').click();
      demo.step(0.6);
      [demo.read(), document.querySelector('.course-count:not([hidden])').textContent]`);
    expect(counting).toEqual([{ ...paused, phase: 'racing', countdown: 2 }, '2']);
    await page.waitForFunction(`demo.read().seconds > ${paused.seconds}`);
  });

  it('resumes in the very next step on manual time', async () => {
    const page = await pages.demo('course');
    await page.keyboard.down('KeyD');
    const { x } = await after(page, 2);
    await page.keyboard.press('KeyP');
    expect(await page.evaluate('demo.step(0.1), demo.read().phase')).toBe('paused');
    await page.keyboard.press('KeyP');
    expect((await after(page, 1 / 60)).x).toBeGreaterThan(x);
  });

  it('answers touch buttons and an analog stick', async () => {
    const page = await pages.demo('course', '', { hasTouch: true, isMobile: true });
    await page.getByRole('button', { name: 'Jump' }).tap();
    expect(await after(page, 0.1)).toMatchObject({ path: 'Base.Air.Jump' });

    const push = (stick: number) =>
      page.evaluate(
        `void (navigator.getGamepads = () => [{ mapping: 'standard', axes: [${stick}, 0], buttons: [] }])`,
      );
    await push(0.3);
    expect(await after(page, 1.5)).toMatchObject({ path: 'Base.Walk' });
    await push(0.6);
    expect(await after(page, 0.05)).toMatchObject({ path: 'Base.RunStart' });
  });
});
