import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { figure, figureFile, glb, withPicture } from '../character/support/figure.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { hasBrowser, usePages } from './support/browser.js';
import { choose, settle } from './support/castPage.js';

const TABS = ['Clips', 'Roles', 'Body', 'Hit', 'Fade', 'Blend', 'Save'];
const MARKUP = '<img src=x onerror=alert(1)>';

const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const play = (page: Page, seconds: number) =>
  page.evaluate<{ clips: string[]; at: number }>(`demo.step(${seconds}), demo.read()`);
const storage = (page: Page) =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes('.profile.')));

describe.skipIf(!hasBrowser)('the studio', () => {
  const pages = usePages();

  it('plays, scrubs, fades and blends by keyboard', async () => {
    const page = await pages.demo('studio');
    const keys = async (...names: string[]) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await page.getByRole('tab', { name: 'Clips' }).focus();
    await keys('Tab', 'Tab', 'ArrowDown');
    expect(await play(page, 0.2)).toMatchObject({ clips: ['Walk'], at: expect.closeTo(0.25) });
    await keys('Space');
    expect((await play(page, 0.2)).at).toBeCloseTo(0.25);
    await page.getByLabel('Scrub').press('End');
    expect((await play(page, 0.2)).at).toBeCloseTo(1);

    await page.getByRole('tab', { name: 'Clips' }).press('End');
    await keys('ArrowLeft', 'Tab', ...Array(7).fill('ArrowUp'));
    expect((await play(page, 0.2)).clips).toEqual(['Run', 'Idle']);
    await keys('Shift+Tab', 'ArrowLeft');
    await play(page, 0.2);
    await keys('Tab', 'Tab', 'i');
    expect(await page.getByLabel('To', { exact: true }).inputValue()).toBe('Idle');
    await keys('Tab', 'Tab', 'Enter');
    await play(page, 0.15);
    expect(await page.locator('.share').allTextContents()).toEqual(['75%', '25%']);
  });

  it('carries choices into the game, remembers them for the file, and saves and loads them', async () => {
    const page = await pages.demo('studio', 'seed=1', { permissions: ['clipboard-read', 'clipboard-write'] });
    const file = figureFile({ clips: [{ name: 'Idle' }, { name: 'Odd' }] });
    await choose(page, file);
    await press(page, 'Dismiss');
    await openTab(page, 'Roles');
    await page.getByLabel('Clip for attack', { exact: true }).selectOption('Odd');
    await openTab(page, 'Body');
    await page.getByLabel('Scale', { exact: true }).fill('1');
    await page.getByLabel('Exact facing').fill('90');
    await page.keyboard.press('Enter');
    await page.getByLabel('Mask bone').selectOption('Chest');
    await page.getByLabel('Skin').uncheck();
    await openTab(page, 'Hit');
    const marker = page.getByLabel('Hit marker');
    const { width, height } = (await marker.boundingBox())!;
    await marker.hover({ position: { x: width / 2, y: height / 2 } });
    await page.mouse.down();
    await marker.hover({ position: { x: 12 + (width - 24) * 0.8, y: height / 2 } });
    expect((await play(page, 0.1)).at).toBeCloseTo(0.8);
    await page.mouse.up();

    await openTab(page, 'Save');
    const saving = page.waitForEvent('download');
    await press(page, 'Save profile');
    const saved = {
      name: (await saving).suggestedFilename(),
      data: readFileSync(await (await saving).path()),
    };
    const choices = {
      roles: { attack: 'Odd' },
      scale: 2,
      facing: 90,
      maskBone: 'Chest',
      hidden: ['Skin'],
      hit: 0.8,
    };
    expect(JSON.parse(saved.data.toString())).toEqual({ version: 1, id: expect.any(String), ...choices });
    await press(page, 'Reset');
    expect((await settle(page)).roles.attack).toBeNull();
    const picker = page.waitForEvent('filechooser');
    await press(page, 'Load profile');
    await (await picker).setFiles({ name: saved.name, buffer: saved.data, mimeType: '' });
    await page.getByText('Applied "figure.profile.json" to figure.').waitFor();
    await press(page, 'Dismiss');
    await press(page, 'Copy as code');
    expect(await page.evaluate('navigator.clipboard.readText()')).toContain("{ name: 'hit', at: 0.8 }");

    async function inGame() {
      await page.evaluate('demo.ready');
      await page.keyboard.press('Enter');
      await play(page, 0.1);
      await page.evaluate('window.hits = [], demo.animator.on("hit", ({ at }) => hits.push(at)), 0');
      await page.keyboard.press('Space');
      await play(page, 1.5);
      return page.evaluate('[hits, demo.animator.root.getObjectByName("Skin").visible]');
    }
    await page.evaluate('location.hash = "#/game"');
    expect(await inGame()).toEqual([[0.8], false]);
    await page.reload();
    await choose(page, { ...file, name: 'renamed.glb' });
    expect(await inGame()).toEqual([[0.8], false]);
  });

  it("starts the game with the knight's remembered choices, and leaves a newer record alone", async () => {
    const page = await pages.demo('studio');
    async function chooseAttack(clip: string) {
      await openTab(page, 'Roles');
      await page.getByLabel('Clip for attack', { exact: true }).selectOption(clip);
    }
    await chooseAttack('Attack3');
    await page.goto(pages.url('?manual=1&quality=low#/game'));
    expect(await settle(page)).toMatchObject({ name: 'Knight', roles: { attack: 'Attack3' } });

    const [[key]] = await storage(page);
    const newer = '{"version":2,"pose":1}';
    await page.evaluate((record) => localStorage.setItem(record.key, record.newer), { key, newer });
    await page.goto(pages.url('?quality=low&manual=1#/studio'));
    expect((await settle(page)).alert).toContain('newer version');
    await press(page, 'Dismiss');
    await chooseAttack('Attack2');
    expect((await settle(page)).roles.attack).toBe('Attack2');
    expect(await storage(page)).toEqual([[key, newer]]);
  });

  it('shows markup in any name as text', async () => {
    const page = await pages.demo('studio');
    const shape = withPicture(figure({ clips: [{ name: `${MARKUP} clip` }] }), `${MARKUP}.png`);
    shape.json.nodes.at(-1).name = shape.json.nodes[shape.indexOf('Neck')].name = MARKUP;
    expect((await choose(page, glb(shape, `${MARKUP}.glb`))).status).toContain(`Now playing as ${MARKUP}.`);
    const images = () => page.locator('img[src=x]').count();
    expect(await page.textContent('.nameplate')).toContain(MARKUP);
    expect(await page.textContent('[role=tabpanel]')).toContain(`${MARKUP} clip`);
    for (const name of TABS) {
      await page.getByRole('tab', { name }).dispatchEvent('click');
      expect(await images()).toBe(0);
    }
    expect((await choose(page, { name: `${MARKUP}.glb`, data: Buffer.alloc(0) })).alert).toContain(MARKUP);
    await press(page, 'Character');
    await page.locator('#cast-menu .warning', { hasText: `${MARKUP}.png` }).waitFor();
    expect(await images()).toBe(0);
  });

  it.skipIf(!hasCorpus)('plays 840 joints, and a shape with no skeleton, in every tab', async () => {
    const page = await pages.demo('studio');
    for (const [file, facts] of [
      ['recursive-skeletons/RecursiveSkeletons.glb', '840 bones'],
      ['morph-cube/AnimatedMorphCube.glb', 'no skeleton'],
    ]) {
      await page.setInputFiles('#cast-files', corpusPath(file));
      expect((await settle(page)).alert).toBe('');
      expect(await page.textContent('.nameplate')).toContain(facts);
      const pose = () =>
        page.evaluate(`{
          demo.step(0.3);
          const values = [];
          demo.animator.root.traverse((node) => values.push(node.quaternion, node.morphTargetInfluences));
          JSON.stringify(values);
        }`);
      expect(await pose()).not.toBe(await pose());
      for (const name of TABS) {
        await page.getByRole('tab', { name }).dispatchEvent('click');
        expect((await play(page, 0.1)).clips).toHaveLength(1);
      }
    }
  });
});
