import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest';
import { findChromium } from './findChromium.js';
import { launch } from './launch.js';

/** Use with `describe.skipIf(!hasBrowser)`. */
export const hasBrowser = Boolean(findChromium());

export interface Pages {
  /** A blank page in a fresh profile. An uncaught error in it fails the test. */
  blank(options?: BrowserContextOptions): Promise<Page>;
  /** The demo at a route such as `game`, on manual time, once it is ready. */
  demo(route: string, query?: string, options?: BrowserContextOptions): Promise<Page>;
  url(path: string): string;
}

/** Call inside a `describe`: one browser for its tests, whose pages close after each. */
export function usePages(browserArguments: string[] = []): Pages {
  let browser: Browser;
  const errors: string[] = [];
  beforeAll(async () => {
    browser = await launch(browserArguments);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  const url = (path: string) => new URL(path, inject('siteUrl')).href;
  async function blank(options?: BrowserContextOptions) {
    const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => errors.push(error.message));
    return page;
  }
  async function demo(route: string, query = 'seed=1', options?: BrowserContextOptions) {
    const page = await blank(options);
    await page.goto(url(`?manual=1&quality=low&${query}#/${route}`));
    await page.evaluate('demo.ready');
    return page;
  }
  return { blank, demo, url };
}
