import { describe, expect, it } from 'vitest';
import { jsonOf, RELEASES } from '../release/observe.js';
import { hasBrowser, usePages } from './support/browser.js';

describe.skipIf(!hasBrowser)('the demo', () => {
  const pages = usePages();

  it('starts on all the records of every release, muted as they say, and sets none aside as corrupt', async () => {
    const records = Object.assign({}, ...RELEASES.map((each) => jsonOf(`${each}/localStorage.json`)));
    const page = await pages.blank();
    await page.addInitScript((items) => Object.assign(localStorage, items), records);
    await page.goto(pages.url('?manual=1&quality=low&seed=1#/game'));
    await page.evaluate('demo.ready');
    expect(await page.getByRole('button', { name: 'Mute' }).getAttribute('aria-pressed')).toBe('true');
    const keys: string[] = await page.evaluate('Object.keys(localStorage)');
    expect(keys).toEqual(expect.arrayContaining(Object.keys(records)));
    expect(keys.filter((key) => key.endsWith('.corrupt'))).toEqual([]);
  });
});
