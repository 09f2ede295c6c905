// Plays the game by script in a headless browser, and saves the README's pictures of it.
import { mkdir } from 'node:fs/promises';
import type { Browser, Page } from 'playwright-core';
import sharp from 'sharp';
import { createServer } from 'vite';
import { step } from '../test/browser/support/demoHandle.js';
import { launch } from '../test/browser/support/launch.js';
import { playByKeys } from '../test/browser/support/playByKeys.js';

const FOLDER = 'docs/images';
/** In this round the play stays inside the crop. */
const SEED = 9;
const FRAME_SECONDS = 0.08;
/** The middle of the game's view, which is closer to the hero and compresses better than the whole. */
const CROP = { x: 176, y: 0, width: 608, height: 342 };

async function openGame(browser: Browser, site: string, width: number, height: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width, height } });
  page.setDefaultTimeout(120_000);
  await page.goto(`${site}?manual=1&quality=high&seed=${SEED}`);
  await page.evaluate('demo.ready');
  return page;
}

async function saveTitle(page: Page): Promise<void> {
  await step(page, 0.5);
  await sharp(await page.screenshot({ animations: 'disabled' }))
    .png({ compressionLevel: 9 })
    .toFile(`${FOLDER}/game.png`);
}

async function savePlay(page: Page): Promise<void> {
  await page.addStyleTag({ content: '#bar, .hints, .pause { display: none !important }' });
  await page.keyboard.press('Enter');
  await step(page, 2);
  const frames: Buffer[] = [];
  const afterTurn = async () => frames.push(await page.screenshot({ clip: CROP }));
  await playByKeys(page, { seconds: 4, secondsATurn: FRAME_SECONDS, afterTurn });
  await sharp(frames, { join: { animated: true } })
    .gif({
      delay: frames.map(() => Math.round(FRAME_SECONDS * 1000)),

      dither: 0,
      interFrameMaxError: 6,
    })
    .toFile(`${FOLDER}/play.gif`);
}

const server = await createServer({
  logLevel: 'error',
  server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
});
await server.listen();
const browser = await launch();
try {
  const [site] = server.resolvedUrls!.local;
  await mkdir(FOLDER, { recursive: true });
  await saveTitle(await openGame(browser, site, 1280, 720));
  await savePlay(await openGame(browser, site, 960, 480));
} finally {
  await browser.close();
  await server.close();
}
