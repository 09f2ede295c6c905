import type { State } from 'three-animator';
import { STAND_STILL } from '../../hero/Hero.js';
import type { Game } from './Game.js';

export type Phase = 'title' | 'playing' | 'paused' | 'over';

const TITLE_WAVE_SECONDS = 7;
/** The pad's swing button also starts a round, so the result ignores it at first. */
const MASHING_SECONDS = 1.2;

export const PHASES: Record<Phase, State<Game, Phase>> = {
  title: {
    enter: (game) => game.dropRound(),
    fixedUpdate(game, seconds, { timeInState }) {
      const due = (offset: number) => (timeInState + offset) % TITLE_WAVE_SECONDS < seconds;
      game.hero.step(seconds, { x: 0, z: 0, attack: game.input.attack, wave: game.input.wave || due(6) });
      game.rival.step(seconds, { x: 0, z: 0, wave: due(3) });
    },
    transitions: [{ to: 'playing', when: ({ input }) => Boolean(input.start || input.accept) }],
  },
  playing: {
    enter(game) {
      if (!game.round || game.round.timeLeft === 0) game.startRound();
      // The press that began or resumed play is used up, but another in the same step still counts.
      const { x, z, attack, wave, accept } = game.input;
      game.input = { x, z, wave, attack: attack && !accept };
    },
    fixedUpdate({ round, input }, seconds, machine) {
      round!.step(seconds, input);
      if (round!.timeLeft === 0) machine.change('over');
    },
    transitions: [{ to: 'paused', when: ({ input }) => Boolean(input.pause) }],
  },
  paused: {
    enter: (game) => void (game.input = STAND_STILL),
    transitions: [
      { to: 'playing', when: ({ input }) => Boolean(input.pause || input.start || input.accept) },
    ],
  },
  over: {
    enter: (game) => game.endRound(),
    fixedUpdate(game, seconds) {
      for (const hero of [game.hero, game.rival]) hero.step(seconds, STAND_STILL);
    },
    transitions: [
      {
        to: 'playing',
        when: ({ input }, { timeInState }) =>
          Boolean(input.start || (input.accept && timeInState > MASHING_SECONDS)),
      },
      { to: 'title', when: ({ input }) => Boolean(input.pause) },
    ],
  },
};
