import { afterEach, expect, it, vi } from 'vitest';
import { Saves } from '../../../src/demo/game/ui/Saves.js';
import { stubStorage } from '../../support/stubStorage.js';

const KEY = 'three-animator.game.scores';
const EASY = { rival: 'easy', classic: false } as const;

function open(items: Map<string, string>) {
  stubStorage(items);
  const problems: string[] = [];
  return { saves: new Saves((problem) => problems.push(problem)), problems };
}

afterEach(() => void vi.unstubAllGlobals());

it("keeps the best score of each mode, and does not undo another tab's", () => {
  const items = new Map<string, string>();
  const [first, second] = [open(items).saves, open(items).saves];
  expect([first.offer(EASY, 500), second.offer(EASY, 400)]).toEqual([true, false]);
  second.offer({ rival: 'hard', classic: true }, 90);
  expect(items.get(KEY)).toBe('{"version":1,"best":{"easy":500,"hard classic":90}}');
});

it.each([
  '',
  '{',
  'null',
  '42',
  '{"version":1}',
  '{"version":1,"best":{"easy":"lots"}}',
  '{"version":1,"best":[1]}',
])('sets the corrupt record %j aside, says so, and starts afresh', (text) => {
  const items = new Map([[KEY, text]]);
  const { saves, problems } = open(items);
  expect(problems).toEqual([expect.stringContaining('best scores could not be read')]);
  saves.offer(EASY, 30);
  expect([open(items).saves.best(EASY), items.get(`${KEY}.corrupt`)]).toEqual([30, text]);
});

it('never overwrites a newer record', () => {
  const items = new Map([[KEY, '{"version":2}']]);
  const { saves, problems } = open(items);
  saves.offer(EASY, 30);
  expect(problems).toEqual([expect.stringContaining('newer version')]);
  expect([saves.best(EASY), items.get(KEY)]).toEqual([30, '{"version":2}']);
});

it('keeps the best for the visit where storage is blocked', () => {
  vi.stubGlobal('localStorage', undefined);
  const saves = new Saves(() => {});
  saves.offer(EASY, 30);
  expect(saves.best(EASY)).toBe(30);
});
