import { describe, expect, it } from 'vitest';
import { ONE_MINUTE } from '../../../src/demo/game/rules/oneMinute.js';
import { EVENTS } from '../../../src/demo/game/tournament/events.js';
import { medalFor } from '../../../src/demo/game/tournament/medals.js';
import { createGame } from './createGame.js';
import { naive, PLAYERS } from './players.js';
import { playRound } from './playRound.js';

const SEEDS = [1, 2, 3, 4, 5];

function playSeeds(mode, player) {
  return SEEDS.map((seed) => {
    const game = createGame(mode, seed);
    expect(playRound(game, { think: player(game) }).phase).toBe('over');
    return game.round!;
  });
}

describe.each(EVENTS)('$name', async ({ id, marks, load }) => {
  const { mode } = (await load()).level;
  function medalsOf(kind: 'naive' | 'skilled') {
    const rounds = playSeeds(mode, PLAYERS[id][kind]);
    console.info(id, kind, rounds.map(({ player }) => player.tally.score).join(' '));
    return rounds.map((round) => medalFor(marks, round));
  }

  it('gives bronze as a rule, and never gold, to a player who ignores its idea', () => {
    const medals = medalsOf('naive');
    expect(medals).not.toContain('gold');
    expect(medals.filter((medal) => medal === 'bronze').length).toBeGreaterThanOrEqual(4);
  });

  it('gives gold, four times in five or more, to one who uses it', () => {
    expect(medalsOf('skilled').filter((medal) => medal === 'gold').length).toBeGreaterThanOrEqual(4);
  });
});

it('lets the naive player beat the easy rival by about 2 to 1', () => {
  const rounds = playSeeds(ONE_MINUTE, naive);
  const total = (side) => rounds.reduce((sum, round) => sum + round[side].tally.score, 0);
  console.info('easy', total('player') / total('rival'));
  expect(rounds.map(({ outcome }) => outcome)).toEqual(SEEDS.map(() => 'won'));
  expect(total('player') / total('rival')).toBeCloseTo(2, 0);
});
