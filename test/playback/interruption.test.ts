import { describe, it } from 'vitest';
import { expectTrace, oneLayer } from '../support/trace.js';

const PARAMETERS = { b: { type: 'trigger' }, c: { type: 'trigger' }, held: { type: 'bool' } };
const STATES = { A: { clip: 'Idle' }, B: { clip: 'Walk' }, C: { clip: 'Run' }, J: {} };
const MOVES = { moves: true };

/** Pulls a trigger in an animator that has just been through a snapshot. */
const pull = (name) => (animator) => {
  animator.restore(JSON.parse(JSON.stringify(animator.snapshot())));
  animator.trigger(name);
};

describe('a running fade', () => {
  it.each([
    ['source', false, ['0.5 L.B>L.C']],
    ['source', true, []],
    ['destination-first', false, ['0.5 L.B>L.C']],
    [true, false, []],
  ])(
    "with interruptible %s and ordered %s lets its source's later transition in, or not",
    (interruptible, ordered, cut) => {
      const transitions = [
        { from: 'A', to: 'J', when: ['b'], duration: 1, interruptible, ordered },
        { from: 'A', to: 'C', when: ['c'] },
        { from: 'J', to: 'B' },
      ];
      const inputs = { 0.25: pull('b'), 0.5: pull('c') };
      const expected = ['0.25 L.A>L.J', '0.25 L.J>L.B', ...cut];
      expectTrace(() => oneLayer(STATES, transitions, PARAMETERS), 2, inputs, expected, MOVES);
    },
  );

  it("that is ordered lets in only the '*' transitions before its own, and so restarts once a fade", () => {
    const transitions = [
      { from: '*', to: 'C', when: ['c'], duration: 0.2, ordered: true },
      { from: '*', to: 'B', when: ['held'], duration: 0.5, toSelf: true, ordered: true },
    ];
    const inputs = { 1: (animator) => animator.set('held', true), 1.6: pull('c') };
    const expected = ['1 L.A>L.B', '1.5 L.B>L.B', '1.6 L.B>L.C', '1.8 L.C>L.B'];
    expectTrace(() => oneLayer(STATES, transitions, PARAMETERS), 2, inputs, expected, MOVES);
  });
});

describe("a state's length", () => {
  it.each([
    ['an empty state', { length: 2 }],
    ['a pose', { clip: 'Pose', length: 4, speed: 2 }],
    ['a blend of poses', { blend: { children: [{ clip: 'Pose', weight: 1 }] }, length: 2 }],
    ['nothing that has a length of its own', { clip: 'Idle', length: 9 }],
  ])('times %s', (_, state) => {
    const states = { Wait: { ...state, events: [{ name: 'tick', at: 0.25 }] }, B: STATES.B };
    const create = () => oneLayer(states, [{ from: 'Wait', to: 'B', exitTime: 1.5 }]);
    expectTrace(
      create,
      4,
      { 1: (animator) => animator.restore(animator.snapshot()) },
      ['0.5 tick', '2.5 tick', '3 L.Wait>L.B'],
      MOVES,
    );
  });
});
