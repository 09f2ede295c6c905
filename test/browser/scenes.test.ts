import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { hasBrowser, usePages } from './support/browser.js';
import { read, step } from './support/demoHandle.js';
import { skipDrawing } from './support/devices.js';
import { runCourse } from './support/runCourse.js';

const goTo = (page: Page, route: string) => page.evaluate(`location.hash = '#/${route}', demo.ready`);

describe.skipIf(!hasBrowser)('pausing, leaving and failing scenes', () => {
  const pages = usePages();

  async function open(route: string) {
    const page = await pages.demo(route);
    await skipDrawing(page);
    return page;
  }

  it('keeps a round and a race, paused, while the other scene plays', async () => {
    const page = await open('game');
    await page.keyboard.press('Enter');
    await page.keyboard.down('KeyW');
    const round = await step(page, 1);
    await page.keyboard.up('KeyW');
    await goTo(page, 'course');
    await runCourse(page, 9);
    const race = await read(page);

    await goTo(page, 'game');
    expect(await step(page, 1)).toEqual({ ...round, phase: 'paused' });
    await page.keyboard.press('Enter');
    expect(await step(page, 1)).toMatchObject({ timeLeft: expect.closeTo(58) });
    await goTo(page, 'course');
    expect(await step(page, 1)).toEqual({ ...race, phase: 'paused' });
    expect(await page.locator('.hud').count()).toBe(1);
  });

  it('pauses on losing the focus and behind the Character menu, through which no key or click gets', async () => {
    const page = await open('game');
    await page.keyboard.press('Enter');
    await step(page, 1);
    await page.evaluate(`dispatchEvent(new Event('blur'))`);
    expect((await step(page, 1)).phase).toBe('paused');
    await page.keyboard.press('Enter');
    expect((await step(page, 1)).phase).toBe('playing');

    await page.getByRole('button', { name: 'Character' }).click();
    expect((await read(page)).phase).toBe('paused');
    for (const key of ['KeyP', 'Escape']) await page.keyboard.press(key);
    expect(await step(page, 1)).toMatchObject({ phase: 'paused', timeLeft: expect.closeTo(58) });
    expect(await page.locator(':popover-open').count()).toBe(0);

    await page.setViewportSize({ width: 1200, height: 600 });
    await page.getByRole('button', { name: 'Character' }).click();
    await page.getByRole('button', { name: 'Restart' }).click();
    expect(await step(page, 1)).toMatchObject({ phase: 'paused', timeLeft: expect.closeTo(58) });
    expect(await page.locator(':popover-open').count()).toBe(0);
  });

  it('shares one pause and one speed with the inspector, whose slowed run sets no best time', async () => {
    const page = await pages.demo('course', '', { viewport: { width: 960, height: 540 } });
    await skipDrawing(page);
    const dock = page.getByRole('complementary');
    const clockAfter = (seconds: number) =>
      page.evaluate<number>(`demo.step(${seconds}), demo.read().seconds`);
    await runCourse(page, 6);
    for (const key of ['KeyP', 'KeyI']) await page.keyboard.press(key);
    const start = await clockAfter(1);
    expect((await read(page)).phase).toBe('paused');

    await dock.getByRole('button', { name: 'Step a frame' }).click();
    expect([await clockAfter(1), (await read(page)).phase]).toEqual([
      expect.closeTo(start + 1 / 60, 4),
      'racing',
    ]);
    await page.keyboard.press('KeyP');
    await clockAfter(0);
    expect(await clockAfter(1)).toBeCloseTo(start + 61 / 60, 4);

    const setSpeed = async (speed: string) => {
      await dock.getByRole('textbox', { name: /time scale/i }).fill(speed);
      await page.keyboard.press('Enter');
    };
    await setSpeed('0.25');
    expect(await clockAfter(1)).toBeCloseTo(start + 76 / 60, 4);
    await setSpeed('1');
    await runCourse(page);
    expect(await page.locator('.course-result').textContent()).toContain('Tuned run');
    expect(await page.evaluate(`localStorage.getItem('three-animator.course')`)).toBeNull();
  });

  it('resizes the dock by its edge, and always leaves some of the scene', async () => {
    const page = await open('course');
    await page.keyboard.press('KeyI');
    const widthOf = async (id: string) => (await page.locator(id).boundingBox())!.width;
    const before = await widthOf('#dock');
    await page.mouse.move(640 - before, 100);
    await page.mouse.down();
    await page.mouse.move(640 - before - 90, 100);
    expect(await widthOf('#dock')).toBeCloseTo(before + 90, 0);
    await page.mouse.move(0, 100);
    await page.mouse.up();
    expect(await widthOf('#stage')).toBeCloseTo(140, 0);
    await page.getByRole('separator', { name: 'Resize the inspector' }).dblclick();
    expect(await widthOf('#dock')).toBe(before);
  });

  it("shows a frame's error in its own scene only, and goes on drawing and can restart", async () => {
    const page = await pages.blank();
    await page.goto(pages.url('?quality=low#/course'));
    await skipDrawing(page);
    await page.evaluate('demo.ready');
    const alert = page.getByRole('alert');
    const breakIt = () =>
      page.evaluate(`void (demo.animator.update = () => { throw new Error('Snapped.'); })`);
    await breakIt();
    expect(await alert.locator('p').textContent()).toBe('Something went wrong in the course: Snapped.');
    await goTo(page, 'game');
    expect(await alert.textContent()).toBe('');

    await goTo(page, 'course');
    await page.getByRole('button', { name: 'Restart the course' }).click();
    await page.evaluate('demo.ready');
    await page.keyboard.down('KeyD');
    await page.waitForFunction('demo.read().hero.x > 0');
    expect(await alert.textContent()).toBe('');
  });
});
