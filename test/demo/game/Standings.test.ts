import { afterEach, expect, it, vi } from 'vitest';
import { EVENTS } from '../../../src/demo/game/tournament/events.js';
import { medalFor } from '../../../src/demo/game/tournament/medals.js';
import { Standings } from '../../../src/demo/game/tournament/Standings.js';
import { stubStorage } from '../../support/stubStorage.js';

const KEY = 'three-animator.game.tournament';
const [lesson, meadow] = EVENTS;

function open(items: Map<string, string>) {
  stubStorage(items);
  const problems: string[] = [];
  return { standings: new Standings((problem) => problems.push(problem)), problems };
}

afterEach(() => void vi.unstubAllGlobals());

it("opens each event with a medal in the one before, and never lowers a result, even another tab's", () => {
  const items = new Map<string, string>();
  const [first, second] = [open(items).standings, open(items).standings];
  expect([first.offer(lesson, 400, 'silver'), second.offer(lesson, 200, 'bronze')]).toEqual([true, false]);
  second.offer(meadow, 90, null);
  expect(items.get(KEY)).toBe(
    '{"version":1,"events":{"lesson":{"best":400,"medal":"silver"},"meadow":{"best":90,"medal":null}}}',
  );
  expect(EVENTS.map((event) => open(items).standings.isOpen(event))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

it.each(['{"version":1}', '{"version":1,"events":{"lesson":{"best":1,"medal":"tin"}}}'])(
  'sets the corrupt record %j aside, and says so',
  (text) => {
    const items = new Map([[KEY, text]]);
    expect(open(items).problems).toEqual([expect.stringContaining('tournament results could not be read')]);
    expect(items.get(`${KEY}.corrupt`)).toBe(text);
  },
);

it.each([
  [99, 'solo', false, null],
  [100, 'solo', false, 'bronze'],
  [300, 'won', false, 'gold'],
  [300, 'drawn', false, null],
  [300, 'lost', false, null],
  [300, 'solo', true, null],
])('gives a score of %d (%s, tuned: %s) the medal %s', (score, outcome, tuned, medal) => {
  const marks = { bronze: 100, silver: 200, gold: 300 };
  expect(medalFor(marks, { player: { tally: { score } }, outcome, tuned })).toBe(medal);
});
