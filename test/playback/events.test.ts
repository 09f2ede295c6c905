import { describe, expect, it } from 'vitest';
import { StateEvent } from 'three-animator';
import { expectTrace, FRAME_RATES, logic, oneLayer, play, record } from '../support/trace.js';

const at = (...places) => places.map((place) => ({ name: `e${place}`, at: place }));
const speed = { speed: { type: 'float', default: 1 } };
const attack = (animator) => animator.trigger('attack');

function swordsman(more = {}, transitions: object[] = []) {
  return oneLayer(
    {
      Idle: { clip: 'Idle' },
      Attack: { clip: 'Attack', loop: false, events: [{ name: 'hit', at: 0.5 }], ...more },
    },
    [
      ...transitions,
      { from: 'Idle', to: 'Attack', when: ['attack'], duration: 0.1 },
      { from: 'Attack', to: 'Idle', exitTime: 0.9, duration: 0.1 },
    ],
    { attack: { type: 'trigger' }, cancel: { type: 'trigger' } },
  );
}

describe('events, from 0.5 to 1000 fps', () => {
  it('fires one hit a swing', () => {
    expectTrace(swordsman, 6, { 0: attack, 2: attack, 2.2: attack }, ['0.5 hit', '2.5 hit', '3.4 hit']);
  });

  it('fires no hit from a cancelled swing, though it is still fading out', () => {
    const create = () => swordsman({}, [{ from: 'Attack', to: 'Idle', when: ['cancel'], duration: 0.5 }]);
    expectTrace(create, 4, { 0: attack, 0.45: (a) => a.trigger('cancel'), 2: attack }, ['2.5 hit']);
  });

  it('fires 0 on entry and at each new cycle, after that 1', () => {
    const create = () => oneLayer({ Walk: { clip: 'Walk', events: at(0, 1) } });
    expectTrace(create, 2, {}, ['0 e0', '1 e1', '1 e0', '2 e1', '2 e0']);
  });

  it('fires 0 and 1 once in a one-shot', () => {
    expectTrace(() => oneLayer({ A: { clip: 'Walk', loop: false, events: at(0, 1) } }), 4, {}, [
      '0 e0',
      '1 e1',
    ]);
  });

  it('fires for every loop that one step passes', () => {
    const create = () => oneLayer({ Run: { clip: 'Run', events: at(0.5) } });
    expectTrace(create, 2, {}, ['0.25 e0.5', '0.75 e0.5', '1.25 e0.5', '1.75 e0.5']);
  });

  it('plays backwards from the end', () => {
    const create = () => oneLayer({ Walk: { clip: 'Walk', speed: -1, events: at(0, 0.25, 1) } });
    expectTrace(create, 1.8, {}, ['0 e1', '0.75 e0.25', '1 e0', '1 e1', '1.75 e0.25']);
  });

  it('repeats nothing while paused on an event, nor on leaving it either way', () => {
    const create = () => oneLayer({ Walk: { clip: 'Walk', speed: 'speed', events: at(0.5) } }, [], speed);
    for (const resumed of [1, -1]) {
      const inputs = { 0.5: (a) => a.set('speed', 0), 3: (a) => a.set('speed', resumed) };
      expectTrace(create, 4.2, inputs, ['0.5 e0.5', '4 e0.5']);
    }
  });

  it('fires again when a reversal reaches the event again', () => {
    const create = () =>
      oneLayer({ A: { clip: 'Walk', loop: false, speed: 'speed', events: at(0, 0.5) } }, [], speed);
    expectTrace(create, 3, { 0.7: (a) => a.set('speed', -1) }, ['0 e0', '0.5 e0.5', '0.9 e0.5', '1.4 e0']);
  });

  it('makes events before the entry offset wait for the next cycle', () => {
    const states = { A: {}, B: { clip: 'Walk', events: at(0.25, 0.5, 0.75) } };
    const create = () => oneLayer(states, [{ from: 'A', to: 'B', offset: 0.5 }]);
    expectTrace(create, 0.8, {}, ['0 e0.5', '0.25 e0.75', '0.75 e0.25']);
  });

  it('fires the events of empty and zero-length states once, on entry', () => {
    for (const motion of [{}, { clip: 'Pose' }]) {
      const create = () => oneLayer({ A: { ...motion, events: at(1, 0, 0.5) } });
      expectTrace(create, 3, {}, ['0 e0', '0 e0.5', '0 e1']);
      expect(create().state()).toMatchObject({ finished: true, normalizedTime: 1 });
    }
  });

  it('fires once a cycle in a blend, whose length is the weighted mean', () => {
    const blend = {
      by: 'speed',
      children: [
        { clip: 'Walk', at: 0 },
        { clip: 'Run', at: 2 },
      ],
    };
    expectTrace(() => oneLayer({ Move: { blend, events: at(1) } }, [], speed), 2, {}, ['0.75 e1', '1.5 e1']);
  });

  it("fires clip events in any state, and in a blend the heaviest child's", () => {
    const blend = {
      by: 'speed',
      children: [
        { clip: 'Walk', at: 0 },
        { clip: 'Run', at: 4 },
      ],
    };
    const create = () =>
      logic({
        parameters: speed,
        layers: [{ name: 'L', states: { Move: { blend }, Plain: { clip: 'Walk' } } }],
        clipEvents: { Walk: [{ name: 'walk', at: 0.4 }], Run: [{ name: 'run', at: 0.8 }] },
      });
    const inputs = { 0.875: (a) => a.set('speed', 3), 1.5: (a) => a.play('L.Plain') };
    expectTrace(create, 2, inputs, ['0.35 walk', '1.375 run', '1.9 walk']);
  });

  it('orders events of several layers by time, then by layer', () => {
    const layer = (name, place) => ({
      name,
      weight: 0,
      states: {
        S: {
          clip: 'Walk',
          events: [
            { name, at: place },
            { name: `${name}!`, at: 0.5 },
          ],
        },
      },
    });
    const create = () => logic({ layers: [layer('A', 0.3), layer('B', 0.2)] });
    expectTrace(create, 1, {}, ['0.2 B', '0.3 A', '0.5 A!', '0.5 B!']);
  });

  it('fires the rest of the cycle of a state that ends by itself, even after its fade', () => {
    const states = { A: { clip: 'Walk', events: at(0, 0.9, 1) }, B: { clip: 'Idle' }, C: { clip: 'Idle' } };
    const transitions = [
      { from: 'A', to: 'B', exitTime: 0.5, duration: 0.1 },
      { from: 'B', to: 'C', when: ['next'] },
      { from: '*', to: 'C', when: ['any'] },
    ];
    const create = () =>
      oneLayer(states, transitions, { next: { type: 'trigger' }, any: { type: 'trigger' } });
    expectTrace(create, 3, {}, ['0 e0', '0.9 e0.9', '1 e1']);
    expectTrace(create, 3, { 0.7: (a) => a.trigger('next') }, ['0 e0', '0.9 e0.9', '1 e1']);
    for (const cut of [(a) => a.trigger('any'), (a) => a.play('L.C'), (a) => a.crossFade('L.C')]) {
      expectTrace(create, 3, { 0.7: cut }, ['0 e0']);
    }
  });

  it('starts no new cycle in a loop that ends by itself at its seam', () => {
    const states = { A: { clip: 'Walk', events: at(0, 0.1, 1) }, B: { clip: 'Idle' } };
    const create = () => oneLayer(states, [{ from: 'A', to: 'B', exitTime: 1, duration: 0.5 }]);
    expectTrace(create, 3, {}, ['0 e0', '0.1 e0.1', '1 e1', '1 L.A>L.B'], { moves: true });
  });

  it('goes on with a loop whose exit at the seam is blocked', () => {
    const states = {
      A: { clip: 'Walk', events: at(0, 1), windows: [{ name: 'w', from: 0.2, to: 0.3 }] },
      B: {},
    };
    const create = () => oneLayer(states, [{ from: 'A', to: 'B', exitTime: 1, during: 'w' }]);
    expectTrace(create, 1.1, {}, ['0 e0', '0.2 w open', '0.3 w close', '1 e1', '1 e0']);
  });
});

describe('the edges of a step', () => {
  it('fires an event at 0.5 s in the thirtieth step of 1/60', () => {
    const animator = oneLayer({ A: { clip: 'Walk', events: at(0.5) } });
    const steps: number[] = [];
    let step = 0;
    animator.on('e0.5', () => steps.push(step));
    for (step = 1; step <= 6000; step++) animator.update(1 / 60);
    expect(steps).toEqual(Array.from({ length: 100 }, (_, i) => 30 + 60 * i));
  });

  it.each([1, -1])('fires once, in the right step, for ends beside the event (speed %i)', (direction) => {
    for (const gap of [-1e-8, -2e-9, -5e-10, -1e-16, 0, 1e-16, 5e-10, 2e-9]) {
      const animator = oneLayer({ A: { clip: 'Walk', speed: direction, events: at(0.5) } });
      const lines = record(animator);
      animator.update(0.5 + gap);
      expect(lines.length, `gap ${gap}`).toBe(gap < -1e-9 ? 0 : 1);
      animator.update(0);
      animator.update(0.25);
      expect(lines).toEqual(['0.5 e0.5']);
    }
  });

  it('passes any number of loops that have no events in one step', () => {
    const animator = oneLayer({ A: { clip: 'Walk' } });
    animator.update(1e7 + 0.25);
    expect(animator.state().normalizedTime).toBe(1e7 + 0.25);
  });

  it('fires each event once, on time, after 30 days', () => {
    const animator = oneLayer({ A: { clip: 'Idle', events: at(0.25) } });
    let count = 0;
    animator.on('e0.25', () => count++);
    for (let hour = 0; hour < 720; hour++) animator.update(3600);
    expect(count).toBe(1_296_000);
    const lines = record(animator);
    for (let step = 0; step < 150; step++) animator.update(1 / 60);
    expect(lines).toEqual(['2592000.5 e0.25', '2592002.5 e0.25']);
  });
});

describe('windows', () => {
  const windows = [{ name: 'blade', from: 0.4, to: 0.6 }];

  it('closes, then fires events, then opens, at one point', () => {
    const both = [
      { name: 'b', from: 0.5, to: 1 },
      { name: 'a', from: 0, to: 0.5 },
    ];
    const create = () => oneLayer({ A: { clip: 'Walk', events: at(0.5), windows: both } });
    const expected = ['0 a open', '0.5 a close', '0.5 e0.5', '0.5 b open', '1 b close', '1 a open'];
    expectTrace(create, 1.2, {}, expected);
  });

  it('opens at its far edge backwards', () => {
    const early = [{ name: 'w', from: 0.1, to: 0.3 }];
    expectTrace(() => oneLayer({ A: { clip: 'Walk', speed: -1, windows: early } }), 1, {}, [
      '0.7 w open',
      '0.9 w close',
    ]);
  });

  it('opens on entering inside, and closes on leaving', () => {
    const inputs = { 1: (a) => a.play('L.Attack', 0.45), 1.02: (a) => a.crossFade('L.Idle') };
    expectTrace(() => swordsman({ windows }), 3, inputs, ['1 blade open', '1.02 blade close']);
  });

  it('opens none in a state that is finishing', () => {
    const late = [{ name: 'late', from: 0.92, to: 0.98 }];
    expectTrace(() => swordsman({ windows: late }), 3, { 0: attack }, ['0.5 hit']);
  });

  it('answers isOpen, and closes on dispose', () => {
    const animator = oneLayer({ A: { clip: 'Walk', windows } });
    const lines = record(animator);
    animator.update(0.3);
    expect(animator.isOpen('blade')).toBe(false);
    animator.update(0.2);
    expect(animator.isOpen('blade')).toBe(true);
    animator.dispose();
    animator.dispose();
    animator.update(5);
    expect(lines).toEqual(['0.4 blade open', '0.5 blade close']);
    expect(animator.time).toBe(0.5);
  });
});

describe('StateEvent', () => {
  it.each(FRAME_RATES)('calls its function at a fraction of the clip at %f fps, until removed', (fps) => {
    const animator = swordsman();
    const calls: object[] = [];
    const remove = animator.addEvent(new StateEvent('L.Attack', 0.3, (event) => calls.push(event)));
    play(animator, fps, 4, { 0: attack, 2: attack, 2.1: remove });
    expect(calls).toEqual([
      {
        name: 'StateEvent',
        path: 'L.Attack',
        at: 0.3,
        time: expect.closeTo(0.3, 9),
        weight: 1,
        visibleWeight: 1,
        data: undefined,
      },
    ]);
  });

  it('waits for the next cycle when added at or behind the playhead', () => {
    const add = (a) => [0.2, 0.5, 0.7].forEach((place) => a.addEvent(new StateEvent('L.A', place, () => {})));
    const expected = ['0.7 StateEvent', '1.2 StateEvent', '1.5 StateEvent'];
    expectTrace(() => oneLayer({ A: { clip: 'Walk' } }), 1.6, { 0.5: add }, expected);
  });

  it('waits too when added at an instant where its playhead has an event still to fire', () => {
    const create = () => {
      const layer = (name) => ({ name, states: { S: { clip: 'Walk', events: [{ name, at: 0.5 }] } } });
      const animator = logic({ layers: [layer('A'), layer('B')] });
      animator.once('A', () => animator.addEvent(new StateEvent('B.S', 0.1, () => {})));
      return animator;
    };
    expectTrace(create, 1.2, {}, ['0.5 A', '0.5 B', '1.1 StateEvent']);
  });

  it('refuses a place outside the clip, and a group', () => {
    expect(() => new StateEvent('L.A', 1.5, () => {})).toThrow(/from 0 to 1, not 1.5/);
    const animator = oneLayer({ G: { states: { A: {} } } });
    expect(() => animator.addEvent(new StateEvent('L.G', 0, () => {}))).toThrow(/is a group.*"L.G.A"/);
  });
});
