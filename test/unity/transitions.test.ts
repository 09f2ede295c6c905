import { describe, expect, it } from 'vitest';
import { importUnityController } from 'three-animator/unity';
import { expectVisits, input } from './support/expectVisits.js';
import { anim, animatorOf, importLayer, projectOf } from './support/project.js';

const TRIGGERS = { b: 'trigger', c: 'trigger', d: 'trigger', e: 'trigger' };
const idle = (...ways) => ({ motion: 'Idle', ways });
const on = (trigger, more = {}) => ({ to: trigger.toUpperCase(), when: [trigger], ...more });

describe('imported transitions', () => {
  it('keep their conditions, timing and order', async () => {
    const ways = [
      {
        to: 'B',
        when: ['x > 0.5', 'x < 2', 'n == 1', 'n != 2', 'on', 'off not'],
        exitTime: 0.5,
        m_TransitionOffset: 0.1,
      },
      { to: 'B', when: ['go'], duration: 0.4, m_HasFixedDuration: 0, m_InterruptionSource: 2 },
    ];
    const parameters = {
      x: { type: 'float', m_DefaultFloat: 0.5 },
      n: { type: 'int', m_DefaultInt: 3 },
      on: { type: 'bool', m_DefaultBool: 1 },
      off: 'bool',
      go: 'trigger',
    };
    const { controller, notes } = await importLayer({ states: { A: idle(...ways), B: idle() } }, parameters);
    expect(Object.values(controller.parameters)).toEqual([
      { type: 'float', default: 0.5 },
      { type: 'int', default: 3 },
      { type: 'bool', default: true },
      { type: 'bool' },
      { type: 'trigger' },
    ]);
    const when = [['x', '>', 0.5], ['x', '<', 2], ['n', '==', 1], ['n', '!=', 2], 'on', ['off', '==', false]];
    expect(controller.layers[0].transitions).toEqual([
      { from: 'A', to: 'B', when, exitTime: 0.5, duration: 0.25, offset: 0.1, interruptible: false },
      { from: 'A', to: 'B', when: ['go'], duration: { cycles: 0.4 } },
    ]);
    expect(notes).toEqual([]);
  });

  // A has ways to C, B and D, in that order, and B has one to E. The inputs come during the fade from A to B.
  it.each([
    ['None', 0, 1, ['c', 'e'], [[1, 'E']]],
    ['Current State', 1, 1, ['c', 'e'], [[0.5, 'C']]],
    ['Current State, ordered', 1, 1, ['d'], []],
    ['Current State, unordered', 1, 0, ['d'], [[0.5, 'D']]],
    ['Next State', 2, 1, ['c', 'e'], [[0.5, 'E']]],
    ['Current State then Next State', 3, 0, ['d', 'e'], [[0.5, 'D']]],
    ['Current State then Next State, ordered', 3, 1, ['e'], [[1, 'E']]],
    ['Next State then Current State', 4, 1, ['c', 'e'], [[0.5, 'E']]],
    ['Next State then Current State', 4, 1, ['c'], [[0.5, 'C']]],
  ])(
    'are interrupted as by the source %s',
    async (_, m_InterruptionSource, m_OrderedInterruption, pulled, after) => {
      const toB = on('b', { duration: 1, m_InterruptionSource, m_OrderedInterruption });
      const states = { A: idle(on('c'), toB, on('d')), B: idle(on('e')), C: idle(), D: idle(), E: idle() };
      const inputs = { 0: input({}, 'b'), 0.5: input({}, ...pulled) };
      expectVisits(await importLayer({ states }, TRIGGERS), 2, inputs, [
        [0, 'B', 1],
        ...after.map((row) => [...row, 0.25]),
      ]);
    },
  );

  it('are muted by Mute, by Solo on another, and where Unity ignores them', async () => {
    const A = idle(on('b'), on('b', { m_Solo: 1 }), on('b', { m_Solo: 1, m_Mute: 1 }));
    const { controller, notes } = await importLayer({ states: { A, B: idle({ to: 'A' }) } }, TRIGGERS);
    expect(controller.layers[0].transitions!.map(({ muted }) => !!muted)).toEqual([true, false, true, true]);
    expect(notes).toEqual([expect.stringMatching(/^"L.B": Unity ignores a transition/)]);
  });

  it('are left out, with a note, if they can never be taken', async () => {
    const A = idle({ to: 'A', when: ['gone'] }, { to: 'A', when: ['b > 1'] }, { to: 'Nowhere', when: ['b'] });
    const { controller, notes } = await importLayer({ states: { A } }, TRIGGERS);
    expect(controller.layers[0].transitions).toBeUndefined();
    expect(notes.join('\n')).toMatch(
      /"L.A".*"gone", which is not a parameter.*\n.*its type, trigger.*\n.*destination/,
    );
  });

  it('wait a second in an empty state or a pose', async () => {
    const states = {
      Empty: { ways: [{ to: 'Pose', exitTime: 0.75 }] },
      Pose: {
        motion: 'Pose',
        m_Speed: 2,
        ways: [{ to: 'A', exitTime: 1, duration: 0.5, m_HasFixedDuration: 0 }],
      },
      A: idle(),
    };
    expectVisits(await importLayer({ states }, {}, anim('Pose', 0, { loop: false })), 2, {}, [
      [0.75, 'Pose', 0.25],
      [1.25, 'A', 0.25],
    ]);
  });

  it('enter a state once where Any State would restart it on every frame', async () => {
    const any = [{ to: 'B', when: ['held'], duration: 0 }];
    const imported = await importLayer({ states: { A: idle(), B: idle() }, any }, { held: 'bool' });
    expectVisits(imported, 5, { 1: input({ held: true }) }, [[1, 'B', 0]]);
    expect(imported.notes).toEqual([expect.stringMatching(/^"L.B": In Unity, Any State restarts/)]);
  });

  it('note where an exit time with conditions differs', async () => {
    const way = { to: 'A', when: ['b'], exitTime: 1.5 };
    const { notes } = await importLayer(
      { states: { A: idle(way), B: { motion: 'Attack', ways: [way] } } },
      TRIGGERS,
    );
    expect(notes.join('\n')).toMatch(/^"L.A".*only once.*\n"L.B".*only at its exit time/);
  });
});

describe('imported state machines', () => {
  const PARAMETERS = { ...TRIGGERS, kind: 'int', held: 'bool' };
  const done = { motion: 'Attack', ways: [{ to: 'Exit', exitTime: 1, duration: 0.1 }] };
  const Fight = { states: { Jab: done, Kick: done }, entry: [{ to: 'Kick', when: ['kind == 1'] }] };

  it("branch at Entry, and go on from Exit by their own transitions or else to their parent's Entry", async () => {
    const machines = { Fight: { ...Fight, exit: [{ to: 'Tired', when: ['held'] }] } };
    const layer = { states: { A: idle({ to: 'Fight', when: ['b'] }), Tired: idle() }, machines };
    const inputs = { 1: input({}, 'b'), 3: input({ kind: 1, held: true }, 'b') };
    expectVisits(await importLayer(layer, PARAMETERS), 5, inputs, [
      [1, 'Fight.Jab', 0.25],
      [2, 'A', 0.1],
      [3, 'Fight.Kick', 0.25],
      [4, 'Tired', 0.1],
    ]);
  });

  it('pass an offset on to the state behind Entry, which still sees the trigger', async () => {
    const machines = { Fight: { ...Fight, entry: [{ to: 'Kick', when: ['b'] }] } };
    const A = idle({ to: 'Fight', when: ['b'] }, { to: 'Fight', when: ['c'], m_TransitionOffset: 0.5 });
    const inputs = { 1: input({}, 'b'), 3: input({}, 'c') };
    expectVisits(await importLayer({ states: { A }, machines }, PARAMETERS), 5, inputs, [
      [1, 'Fight.Kick', 0.25],
      [2, 'A', 0.1],
      [3, 'Fight.Jab', 0.25],
      [3.5, 'A', 0.1],
    ]);
  });

  it('are entered from Any State on a held condition, which does not act at Entry', async () => {
    const layer = { states: { A: idle() }, machines: { Fight }, any: [{ to: 'Fight', when: ['held'] }] };
    const inputs = { 1: input({ held: true }), 1.1: input({ kind: 1 }), 1.3: input({ held: false }) };
    expectVisits(await importLayer(layer, PARAMETERS), 3, inputs, [
      [1, 'Fight.Jab', 0.25],
      [1.25, 'Fight.Kick', 0.25],
      [2.25, 'A', 0.1],
    ]);
  });

  it("start a layer by its Entry, and keep the graph's layout", async () => {
    const imported = await importLayer({ ...Fight, machines: { Hollow: {} } }, PARAMETERS);
    const animator = animatorOf(imported);
    animator.set('kind', 1);
    animator.update(0);
    expect(animator.state()).toMatchObject({ path: 'L.Kick', transition: null });
    animator.play('L.Hollow');
    expect(animator.state().path).toBe('L.Jab');
    expect(imported.controller.layers[0]).toMatchObject({
      anyStatePosition: [50, 20],
      states: {
        Kick: { position: [200, 60] },
        Entry: { position: [50, 120] },
        Hollow: { position: [500, -20] },
      },
    });
  });

  it('keep a synced layer in step, though its clips have other lengths', async () => {
    const states = {
      A: { motion: 'Attack', ways: [{ to: 'B', exitTime: 1 }] },
      B: idle({ to: 'A', exitTime: 0.5 }),
    };
    const layers = [{ states }, { name: 'Hurt', m_SyncedLayerIndex: 0, motions: { A: 'Idle' } }];
    const imported = await importUnityController(projectOf({ layers }));
    const visits = [
      [1, 'B', 0.25],
      [2, 'A', 0.25],
      [3, 'B', 0.25],
    ];
    for (const layer of ['L', 'Hurt']) expectVisits(imported, 3.5, {}, visits, layer);
    expect(Object.values(imported.controller.layers[1].states).map(({ clip }) => clip)).toEqual([
      'Idle',
      undefined,
    ]);
  });
});
