import { AnimationClip, NumberKeyframeTrack, Object3D } from 'three';
import { Animator, defineController } from 'three-animator';
import { listClips } from 'three-animator/tools';
import { describe, expect, it } from 'vitest';
import { findWarnings } from '../../src/inspector/analysis/findWarnings.js';
import { Setup } from '../../src/inspector/analysis/Setup.js';
import { adventurer, CLIPS, fighter } from './support/controllers.js';

const warningsOf = (definition) =>
  findWarnings(new Setup(defineController(definition), { clips: CLIPS })).map(
    ({ kind, text }) => `${kind}: ${text}`,
  );

/** Why transitions from A to B never win, given their other terms. */
function losses(terms: object[], state = {}, back = {}): string[] {
  const parameters = { x: { type: 'float' }, n: { type: 'int' }, s: { type: 'string' }, b: { type: 'bool' } };
  const states = {
    A: { clip: 'Run', windows: [{ name: 'late', from: 0.8, to: 1 }], ...state },
    B: { clip: 'Idle' },
  };
  const transitions = [
    ...terms.map((each) => ({ from: 'A', to: 'B', ...each })),
    { from: 'B', to: 'A', exitTime: 1, ...back },
  ];
  return warningsOf({ parameters, layers: [{ name: 'L', states, transitions }] })
    .filter((text) => text.startsWith('Never wins'))
    .map((text) => text.split('): ')[1]);
}

const when = (...conditions) => ({ when: conditions });

describe('warnings', () => {
  it('has none for sound controllers', () => {
    expect([fighter, adventurer].flatMap(warningsOf)).toEqual([]);
  });

  it('finds unreachable states and dead ends, through groups and past transitions that never win', () => {
    const states = { A: {}, Pit: { initial: 'Floor', states: { Ledge: {}, Floor: {} } }, Lost: {} };
    const transitions = [
      { from: 'A', to: 'Pit', when: ['go'] },
      { from: 'A', to: 'Lost', when: ['go'] },
    ];
    expect(
      warningsOf({ parameters: { go: { type: 'trigger' } }, layers: [{ name: 'L', states, transitions }] }),
    ).toEqual([
      'Unreachable: No chain of transitions leads from L.A to L.Pit.Ledge.',
      'Dead end: No transition can leave L.Pit.Floor.',
      'Unreachable: No chain of transitions leads from L.A to L.Lost.',
      'Never wins: L: A → Lost (go): A → Pit (go) always goes first.',
    ]);
  });

  it('warns once of a layer that only code can move, and not of a single state', () => {
    const layers = [
      { name: 'One', states: { A: {} } },
      { name: 'Many', states: { A: {}, B: {}, C: {} } },
    ];
    expect(warningsOf({ layers })).toEqual([
      'Unreachable: Many has no transitions, so only play() and crossFade() move it between its 3 states.',
    ]);
  });

  it('counts blends, speeds, weights and masks as uses of a parameter', () => {
    const parameters = Object.fromEntries(
      ['x', 'y', 'rate', 'weight', 'rest', 'spare'].map((name) => [name, { type: 'float' }]),
    );
    const blend = { by: ['x', 'y'], children: [{ clip: 'Run', at: [0, 0] }] };
    const layer = {
      name: 'L',
      weight: 'weight',
      mask: { include: ['Spine'], outside: 'rest' },
      states: { A: { blend, speed: 'rate' } },
    };
    expect(warningsOf({ parameters, layers: [layer] })).toEqual([
      'Unused parameter: Nothing in the controller reads spare.',
    ]);
  });

  it.each([
    [
      'a wider range first',
      [when(['x', '>', 1]), when(['x', '>', 2], 'b')],
      'A → B (x > 1) always goes first.',
    ],
    [
      'two that cover all',
      [when(['x', '>', 1]), when(['x', '<=', 1]), when('b')],
      'one of A → B; A → B always goes first.',
    ],
    [
      'from any state',
      [
        { from: '*', ...when('b') },
        { from: '*', ...when('b', ['x', '>', 1]) },
      ],
      'any state → B (b) always goes first.',
    ],
    ['an empty range', [when(['x', '>', 2], ['x', '<', 1])], 'its conditions contradict each other.'],
    ['no whole number', [when(['n', '>', 1], ['n', '<', 2])], 'its conditions contradict each other.'],
    ['two strings', [when(['s', '==', 'a'], ['s', '==', 'b'])], 'its conditions contradict each other.'],
    [
      'the same gate',
      [{ exitTime: 0.5 }, { exitTime: 0.5, ...when('b') }],
      'A → B (exit time 0.5) always goes first.',
    ],
    [
      'a later gate',
      [{ exitTime: 0.9, ...when('b') }, { exitTime: 0.5 }],
      'A → B (exit time 0.5) has always left by then.',
    ],
    [
      'a window after the exit',
      [{ during: 'late', ...when('b') }, { exitTime: 0.7 }],
      'A → B (exit time 0.7) has always left by then.',
    ],
  ])('finds a transition that never wins: %s', (_, terms, reason) => {
    expect(losses(terms)).toEqual([reason]);
  });

  it.each([
    ['a narrower range first', [when(['x', '>', 2]), when(['x', '>', 1])], {}, {}],
    ['a gap of one value', [when(['x', '>', 1]), when(['x', '<', 1]), when('b')], {}, {}],
    ['a fraction', [when(['x', '>', 1], ['x', '<', 2])], {}, {}],
    ['any other string', [when(['s', '==', 'a']), when(['s', '!=', 'b'])], {}, {}],
    ['a rival that waits', [{ exitTime: 0.9 }, when('b')], {}, {}],
    ['a late start', [{ exitTime: 0.9 }, { exitTime: 0.5 }], {}, { offset: 0.6 }],
    ['a clip played backwards', [{ during: 'late', ...when('b') }, { exitTime: 0.7 }], { speed: -1 }, {}],
  ])('raises no false alarm: %s', (_, terms, state, back) => {
    expect(losses(terms, state, back)).toEqual([]);
  });

  it('names the tracks that bind to nothing', () => {
    const tracks = ['.position[x]', 'Tail.position[x]'].map(
      (name) => new NumberKeyframeTrack(name, [0, 1], [0, 1]),
    );
    const controller = defineController({ layers: [{ name: 'L', states: { A: { clip: 'Wag' } } }] });
    const animator = new Animator(new Object3D(), [new AnimationClip('Wag', 1, tracks)], controller);
    expect(
      findWarnings(
        new Setup(controller, {
          clips: listClips(animator),
          unboundTracks: animator.inspect().unboundTracks,
        }),
      ),
    ).toEqual([
      { kind: 'Unbound tracks', text: 'In the clip Wag, nothing on this body is moved by Tail.position[x].' },
    ]);
  });
});
