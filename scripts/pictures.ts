// Plays the game by script in a headless browser, and saves the README's pictures of it.
import { mkdir } from 'node:fs/promises';
import type { Browser, Page } from 'playwright-core';
import sharp from 'sharp';
import { createServer } from 'vite';
import { HOME } from '../src/demo/game/arena/home.js';
import { CENTRE, distance } from '../src/demo/game/rules/arena.js';
import type { GameMessage } from '../src/demo/game/rules/GameMessage.js';
import { EVENTS } from '../src/demo/game/tournament/events.js';
import type { Intent } from '../src/demo/hero/Hero.js';
import { step } from '../test/browser/support/demoHandle.js';
import { launch } from '../test/browser/support/launch.js';
import { pressKeys } from '../test/browser/support/playByKeys.js';
import { createGame } from '../test/demo/game/createGame.js';
import { naive, PLAYERS } from '../test/demo/game/players.js';
import { playRound } from '../test/demo/game/playRound.js';

const FOLDER = 'docs/images';
const SEED = 9;
/** A player thinks every third tick, and every second tick is a frame. */
const TICK_SECONDS = 1 / 30;
/** How much is shown before and after each clip's highlight, in thoughts. */
const CLIP = { before: 8, after: 5 };

/** The clips of the animation: an event's id, or null for the one-minute round, and the moment to show. */
const CLIPS: [string | null, (message: GameMessage) => boolean][] = [
  [null, (message) => message.type === 'pick' && message.by.side === 'player' && message.award.finisher],
  ['meadow', (message) => message.type === 'pick' && message.award.heap],
  ['volley', (message) => message.type === 'pick' && message.balls.length === 3],
  ['powderYard', (message) => message.type === 'dodged'],
  ['final', (message) => message.type === 'pick' && message.balls.length > 5],
];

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

/** Plays in Node, where the players can see everything, and gives their moves up to just after the highlight. */
async function rehearse([id, isHighlight]: (typeof CLIPS)[number]): Promise<Intent[]> {
  const level = id ? (await EVENTS.find((event) => event.id === id)!.load()).level : HOME;
  const game = createGame(level.mode, SEED);
  const think = (id ? PLAYERS[id].skilled : naive)(game);
  const moves: Intent[] = [];
  let highlight = 0;
  const isInView = () => moves.length > 2 * CLIP.before && distance(game.hero, CENTRE) < 5.5;
  game.listen((message) => (highlight ||= isInView() && isHighlight(message) ? moves.length : 0));
  playRound(game, { seconds: 20, think: () => moves[moves.push(think()) - 1] });
  if (!highlight)
    throw new Error(`With seed ${SEED}, nothing worth showing happens in ${id ?? 'the round'}.`);
  return moves.slice(0, highlight + CLIP.after);
}

/** Replays the moves on the keyboard, and takes a frame now and then towards their end. */
async function film(page: Page, moves: Intent[]): Promise<Buffer[]> {
  const frames: Buffer[] = [];
  const start = moves.length - CLIP.before - CLIP.after;
  for (const [index, move] of moves.entries()) {
    await pressKeys(page, move);
    await page.evaluate(`window.isFilming = ${index >= start}`);
    for (let tick = 3 * index; tick < 3 * index + 3; tick++) {
      await step(page, TICK_SECONDS);
      if (index >= start && tick % 2 === 0) frames.push(await page.screenshot());
    }
  }
  await pressKeys(page, { x: 0, z: 0 });
  return frames;
}

async function savePlay(page: Page): Promise<void> {
  const events = Object.fromEntries(EVENTS.map(({ id }) => [id, { best: 0, medal: 'bronze' }]));
  await page.evaluate(
    `localStorage['three-animator.game.tournament'] = '${JSON.stringify({ version: 1, events })}'`,
  );
  await page.reload();
  // Software WebGL is slow, so nothing is drawn between the clips.
  await page.evaluate(`for (const name of ['drawArrays', 'drawElements', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...given) { if (window.isFilming) draw.apply(this, given); };
  }
  demo.ready`);
  await page.addStyleTag({
    content:
      '#bar, .hints, .pause, .hide, .call, .pointers { display: none !important } .strip { bottom: 8px !important }',
  });
  const press = async (name: string) => {
    await page.locator('.hud button', { hasText: name }).dispatchEvent('click');
    await page.evaluate('window.isFilming = false, demo.ready.then(() => demo.step(0))');
  };
  const frames: Buffer[] = [];
  for (const clip of CLIPS) {
    const event = EVENTS.find(({ id }) => id === clip[0]);
    if (event) await press(event.name);
    await press(event ? 'Start' : 'Play');
    frames.push(...(await film(page, await rehearse(clip))));
    await page.keyboard.press('Escape');
    await step(page, TICK_SECONDS);
    await press('Quit');
    if (!event) await press('Tournament');
  }
  await sharp(frames, { join: { animated: true } })
    .gif({ delay: frames.map(() => 70), colours: 112, dither: 0, interFrameMaxError: 12 })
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
  await savePlay(await openGame(browser, site, 608, 342));
} finally {
  await browser.close();
  await server.close();
}
