import type { Page } from 'playwright-core';
import type { Game } from '../../../src/demo/game/rules/Game.js';
import type { Handle } from '../../../src/demo/shell/app/createHandle.js';

type Reading = ReturnType<Game['read']> & { event: string | null } & ReturnType<Handle['read']>;

export function read(page: Page): Promise<Reading> {
  return page.evaluate('demo.read()');
}

/** Simulates, draws once, and reads. */
export function step(page: Page, seconds: number): Promise<Reading> {
  return page.evaluate(`demo.step(${seconds}), demo.read()`);
}
