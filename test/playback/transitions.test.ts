import { describe, expect, it, vi } from 'vitest';
import { expectTrace, logic, oneLayer, play, record, round, weights } from '../support/trace.js';

const trigger = { type: 'trigger' };
const parameters = { go: trigger, next: trigger, any: trigger, flag: { type: 'bool' } };
const states = { A: { clip: 'Walk' }, B: { clip: 'Walk' }, C: { clip: 'Run' }, J: {} };
const go = (animator) => animator.trigger('go');
const expectMoves = (create, seconds, inputs, expected) =>
  expectTrace(create, seconds, inputs, expected, { moves: true });
const make = (transitions, own: object = states) => oneLayer(own, transitions, parameters);

describe('exit time', () => {
  it('is never missed at 0.99, at 30 fps or any other', () => {
    expectMoves(() => make([{ from: 'A', to: 'B', exitTime: 0.99 }]), 3, {}, ['0.99 L.A>L.B']);
  });

  it('is a gate once a cycle in a loop', () => {
    const create = () => make([{ from: 'A', to: 'B', exitTime: 0.5, when: ['go'] }]);
    expectMoves(create, 4, { 1.6: go }, ['2.5 L.A>L.B']);
    expectMoves(create, 4, { 1.5: go }, ['1.5 L.A>L.B']);
  });

  it('counts whole cycles, offset included', () => {
    const create = () =>
      make([
        { from: 'A', to: 'B', offset: 1.25 },
        { from: 'B', to: 'C', exitTime: 2.5 },
      ]);
    expectMoves(create, 4, {}, ['0 L.A>L.B', '1.25 L.B>L.C']);
  });

  it('stays open in a one-shot, which holds its last frame', () => {
    const create = () =>
      make([{ from: 'A', to: 'B', exitTime: 0.5, when: ['go'] }], {
        ...states,
        A: { clip: 'Walk', loop: false },
      });
    expectMoves(create, 4, { 0.2: go }, ['0.5 L.A>L.B']);
    expectMoves(create, 4, { 2.7: go }, ['2.7 L.A>L.B']);
    const animator = create();
    animator.update(3);
    expect(animator.state()).toMatchObject({ normalizedTime: 1, finished: true });
  });

  it('counts from the end when playing backwards', () => {
    const backwards = { ...states, A: { clip: 'Walk', speed: -2, loop: false } };
    expectMoves(() => make([{ from: 'A', to: 'B', exitTime: 0.8 }], backwards), 2, {}, ['0.4 L.A>L.B']);
  });
});

describe('choosing a transition', () => {
  it.each([
    [['n', '==', 2], true],
    [['n', '!=', 2], false],
    [['n', '<', 2], false],
    [['n', '<=', 2], true],
    [['x', '>', 0.5], false],
    [['x', '>=', 0.5], true],
    [['s', '==', 'axe'], true],
    [['s', '!=', 'axe'], false],
    [['b', '==', false], true],
    ['b', false],
  ])('tests %j', (condition, holds) => {
    const animator = oneLayer(states, [{ from: 'A', to: 'B', when: [condition] }], {
      n: { type: 'int', default: 2 },
      x: { type: 'float', default: 0.5 },
      s: { type: 'string', default: 'axe' },
      b: { type: 'bool' },
    });
    animator.update(0);
    expect(animator.state().name).toBe(holds ? 'B' : 'A');
  });

  it("tries '*' first, then the rest in order", () => {
    const own = [
      { from: 'A', to: 'B', when: ['go'] },
      { from: 'A', to: 'J', when: ['go'] },
    ];
    expectMoves(() => make(own), 1, { 0: go }, ['0 L.A>L.B']);
    expectMoves(() => make([...own, { from: '*', to: 'C', when: ['go'] }]), 1, { 0: go }, ['0 L.A>L.C']);
  });

  it('leaves out `except`, and the state that it is in unless `toSelf`', () => {
    const any = { from: '*', to: 'B', when: ['go'] };
    expectMoves(() => make([{ ...any, except: ['A'] }]), 1, { 0: go }, []);
    expectMoves(() => make([any]), 2, { 0: go, 1: go }, ['0 L.A>L.B']);
    expectMoves(() => make([{ ...any, toSelf: true }]), 2, { 0: go, 1: go }, ['0 L.A>L.B', '1 L.B>L.B']);
    expectMoves(() => make([{ from: 'A', to: 'A', when: ['go'] }]), 2, { 1: go }, ['1 L.A>L.A']);
  });

  it('waits for a window', () => {
    const windowed = { ...states, A: { clip: 'Walk', windows: [{ name: 'w', from: 0.4, to: 0.6 }] } };
    const create = () => make([{ from: 'A', to: 'B', when: ['go'], during: 'w' }], windowed);
    expectMoves(create, 2, { 0.1: go }, ['0.4 w open', '0.4 w close', '0.4 L.A>L.B']);
  });

  it("takes only '*' during an uninterruptible fade", () => {
    const create = () =>
      make([
        { from: 'A', to: 'B', when: ['go'], duration: 0.5, interruptible: false },
        { from: 'B', to: 'C', when: ['next'] },
        { from: '*', to: 'J', when: ['any'] },
      ]);
    expectMoves(create, 2, { 0: go, 0.1: (a) => a.trigger('next') }, ['0 L.A>L.B', '0.5 L.B>L.C']);
    expectMoves(create, 2, { 0: go, 0.1: (a) => a.trigger('any') }, ['0 L.A>L.B', '0.1 L.B>L.J']);
  });

  it('stops a cycle that takes no time, and warns once', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const animator = make([
      { from: 'A', to: 'B' },
      { from: 'B', to: 'A' },
    ]);
    animator.update(0);
    expect(animator.state().name).toBe('B');
    animator.update(3);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('L.A → L.B → L.A')]]);
    warn.mockRestore();
  });
});

describe('triggers', () => {
  it('are seen by every layer, then cleared', () => {
    const layer = (name) => ({ name, states, transitions: [{ from: ['A', 'B'], to: 'C', when: ['go'] }] });
    const animator = logic({ parameters, layers: [layer('X'), layer('Y')] });
    go(animator);
    animator.update(0);
    expect([animator.state('X').name, animator.state('Y').name, animator.get('go')]).toEqual([
      'C',
      'C',
      false,
    ]);
  });

  it('expire in animator time, unless renewed or reset', () => {
    const create = () =>
      oneLayer(states, [{ from: 'A', to: 'B', when: ['go'], exitTime: 0.9 }], {
        go: { type: 'trigger', expiresAfter: 0.25 },
      });
    expectMoves(create, 3, { 0.6: go }, []);
    expectMoves(create, 3, { 0.65: go }, ['0.9 L.A>L.B']);
    expectMoves(create, 3, { 0.6: go, 0.8: go }, ['0.9 L.A>L.B']);
    expectMoves(create, 3, { 0.7: go, 0.8: (a) => a.resetTrigger('go') }, []);
    expectMoves(create, 9, { 0.7: (a) => [go(a), (a.timeScale = 0.1)] }, ['0.9 L.A>L.B']);
  });
});

describe('fades', () => {
  const chain = [
    { from: 'A', to: 'B', when: ['go'], duration: 1 },
    { from: 'B', to: 'C', when: ['next'], duration: 1 },
  ];

  it('lets all that showed fall linearly when interrupted', () => {
    const animator = make(chain);
    play(animator, 60, 0.75, { 0: go, 0.25: (a) => a.trigger('next') });
    expect(weights(animator)).toEqual([
      ['L.A', 0.375],
      ['L.B', 0.125],
      ['L.C', 0.5],
    ]);
    expect(animator.state().transition).toEqual({ from: 'L.B', progress: expect.closeTo(0.5) });
    animator.update(0.5);
    expect(weights(animator)).toEqual([['L.C', 1]]);
    expect(animator.state().transition).toBeNull();
  });

  it('measures a duration in cycles of the source, at its speed', () => {
    const slow = { ...states, A: { clip: 'Idle', speed: 0.5 } };
    const animator = make([{ from: 'A', to: 'B', when: ['go'], duration: { cycles: 0.25 } }], slow);
    play(animator, 60, 0.25, { 0: go });
    expect(weights(animator)).toEqual([
      ['L.A', 0.75],
      ['L.B', 0.25],
    ]);
  });

  it.each([
    [1, undefined, 0.1],
    [1, 0.5, 0.2],
    [0, 0.5, 0.2],
    [undefined, undefined, 0.5],
    [undefined, { cycles: 0.5 }, 0.2],
  ])('passes a junction without a trace (%j, then %j)', (first, second, share) => {
    const animator = make([
      { from: 'A', to: 'J', when: ['go'], duration: first, interruptible: false },
      { from: 'J', to: 'C', when: ['flag'], duration: 9 },
      { from: 'J', to: 'B', duration: second },
    ]);
    play(animator, 60, 1.1, { 1: go });
    expect(weights(animator)).toEqual([
      ['L.A', round(1 - share)],
      ['L.B', share],
    ]);
    expect(animator.state().transition?.from).toBe('L.A');
  });

  it('starts at full weight through a junction that is the first state', () => {
    const animator = make([{ from: 'J', to: 'B' }], { J: {}, B: { clip: 'Walk' } });
    animator.update(0.01);
    expect(weights(animator)).toEqual([['L.B', 1]]);
  });

  it.each([
    ['at the start', () => {}, [['L.C', 1]]],
    ['by play', (animator) => animator.play('L.J'), [['L.C', 1]]],
    [
      'by crossFade',
      (animator) => animator.crossFade('L.J', { duration: 0 }),
      [
        ['L.A', 0.9],
        ['L.C', 0.1],
      ],
    ],
  ])('shows nothing of a junction that branches on a parameter, entered %s', (how, enter, expected) => {
    const branches = [
      { from: 'J', to: 'B', when: ['flag'] },
      { from: 'J', to: 'C', when: [['flag', '==', false]], duration: 1 },
    ];
    const animator = make(branches, how === 'at the start' ? { J: {}, B: states.B, C: states.C } : states);
    if (how !== 'at the start') animator.update(1);
    enter(animator);
    animator.update(0.1);
    expect(weights(animator)).toEqual(expected);
  });

  it('holds a waiting trigger through an uninterruptible fade into an empty state', () => {
    const create = () =>
      make([
        { from: 'A', to: 'J', exitTime: 0.5, duration: 0.25, interruptible: false },
        { from: 'J', to: 'B', when: ['go'] },
      ]);
    expectMoves(create, 1, { 0.4: go }, ['0.5 L.A>L.J', '0.75 L.J>L.B']);
  });

  it('keeps at most 64 playheads, summing to 1, when interrupted every frame', () => {
    const animator = make([]);
    for (let frame = 0; frame < 500; frame++) {
      animator.crossFade(frame % 2 ? 'L.A' : 'L.B', { duration: 5 });
      animator.update(1 / 60);
    }
    const { playheads } = animator.inspect().layers[0];
    expect(playheads).toHaveLength(64);
    expect(playheads.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 12);
  });
});

describe('crossFade and play', () => {
  it('act at once, and crossFade restarts only if asked', () => {
    const animator = make([]);
    const lines = record(animator, { moves: true });
    animator.update(0.25);
    animator.crossFade('L.A');
    expect(lines).toEqual([]);
    animator.crossFade('L.A', { restart: true, offset: 0.5, duration: 1 });
    expect(animator.state()).toMatchObject({ normalizedTime: 0.5, transition: { from: 'L.A', progress: 0 } });
    animator.play('L.B', 0.75);
    expect(animator.state()).toMatchObject({ name: 'B', normalizedTime: 0.75, transition: null });
    expect(weights(animator)).toEqual([['L.B', 1]]);
  });

  it("wait, in a callback, for that event's listeners, and cut the state short", () => {
    const events = [
      { name: 'one', at: 0.5 },
      { name: 'two', at: 0.5 },
    ];
    const animator = make([], { ...states, A: { clip: 'Walk', events } });
    const seen: string[] = [];
    animator.on('one', () => animator.crossFade('L.B'));
    animator.on('one', () => seen.push(animator.state().name));
    animator.on('two', () => seen.push('two'));
    animator.update(0.75);
    expect(seen).toEqual(['A']);
    expect(animator.state()).toMatchObject({ name: 'B', normalizedTime: 0.25 });
  });
});

describe('blends', () => {
  const shares = (children, by, values) => {
    const animator = oneLayer({ S: { blend: { by, children } } }, [], {
      x: { type: 'float' },
      y: { type: 'float' },
    });
    animator.set('x', values[0]);
    animator.set('y', values[1] ?? 0);
    return animator.inspect().layers[0].playheads[0].clips.map(({ weight }) => round(weight));
  };
  const children = (...points) => points.map((at) => ({ clip: 'Walk', at }));

  it.each([
    [-1e30, [0, 1, 0]],
    [0.5, [0, 0.5, 0.5]],
    [1, [0, 0, 1]],
    [2.5, [0.75, 0, 0.25]],
    [1e30, [1, 0, 0]],
  ])('weighs a line at %f', (x, expected) => {
    expect(shares(children(3, 0, 1), 'x', [x])).toEqual(expected);
  });

  it.each([
    [
      [0, 0],
      [1, 0, 0, 0, 0],
    ],
    [
      [0, -1],
      [0, 0, 0, 0, 1],
    ],
    [
      [0.25, 0.5],
      [0.25, 0.25, 0.5, 0, 0],
    ],
    [
      [3, 3],
      [0, 0.5, 0.5, 0, 0],
    ],
    [
      [-9, 0.5],
      [0, 0, 0, 1, 0],
    ],
  ])('weighs a cross at %j', (point, expected) => {
    expect(shares(children([0, 0], [1, 0], [0, 1], [-1, 0], [0, -1]), ['x', 'y'], point)).toEqual(expected);
  });

  it('weighs 2D points that lie on one line', () => {
    expect(shares(children([0, 0], [2, 2], [1, 1]), ['x', 'y'], [1, 2])).toEqual([0, 0.5, 0.5]);
  });
});
