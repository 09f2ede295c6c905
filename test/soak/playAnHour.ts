import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { build, preview } from 'vite';
import { launch } from '../browser/support/launch.js';
import { Gauge } from './Gauge.js';
import { Monkey } from './Monkey.js';

const SCENES = ['game', 'course', 'studio', 'crowd'];
const ROUNDS = 10;

/** Plays the built site, and gives its leaks. */
export async function playAnHour(seed: number, seconds: number): Promise<string[]> {
  const outDir = mkdtempSync(join(tmpdir(), 'soak-'));
  const config = { logLevel: 'error' as const, build: { outDir } };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 320, height: 240 }, acceptDownloads: false });
    page.setDefaultTimeout(120_000);
    await page.addInitScript({ path: 'test/soak/probe.js' });
    const monkey = new Monkey(page, seed);
    await page.goto(`${server.resolvedUrls!.local[0]}?manual=1&quality=low&seed=${seed}`);
    await page.evaluate('demo.ready');
    const spell = seconds / 2 / ROUNDS / SCENES.length;
    const leaks = await tour(page, monkey, spell);
    for (const scene of SCENES) leaks.push(...(await stay(page, monkey, spell, scene)));
    console.log('\nPlayed', monkey.tally);
    return leaks;
  } finally {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }
}

/** Finds what outlives a scene. */
async function tour(page: Page, monkey: Monkey, spell: number) {
  const gauge = new Gauge(page, 'Touring the scenes');
  for (let round = 0; round < ROUNDS; round++) {
    // Each round ends in a fresh game, where the next begins.
    for (const scene of [...monkey.shuffled(SCENES.slice(1)), SCENES[0]]) {
      await monkey.play(spell);
      if (scene === SCENES[0]) await monkey.settle();
      await monkey.visit(scene);
    }
    await monkey.settle();
    await gauge.read();
  }
  return gauge.leaks();
}

/** Finds what piles up within a scene, which leaving it would hide. */
async function stay(page: Page, monkey: Monkey, spell: number, scene: string) {
  const gauge = new Gauge(page, `Staying in the ${scene}`);
  await monkey.visit(scene);
  for (let round = 0; round < ROUNDS; round++) {
    await monkey.play(spell);
    await monkey.settle();
    await gauge.read();
  }
  return gauge.leaks();
}
