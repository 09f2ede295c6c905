import { describe, expect, it } from 'vitest';
import { setController } from 'three-animator/tools';
import { expectTrace, oneLayer, record, round } from '../support/trace.js';

const parameters = {
  go: { type: 'trigger' },
  speed: { type: 'float', default: 1 },
  count: { type: 'int' },
};

function create() {
  const Air = {
    tags: ['air'],
    states: { Jump: { clip: 'Run', loop: false }, Fall: { clip: 'Walk', tags: ['down'] } },
  };
  const Idle = {
    clip: 'Walk',
    speed: 'speed',
    events: [
      { name: 'start', at: 0 },
      { name: 'half', at: 0.5, data: 'x' },
    ],
  };
  const transitions = [
    { from: 'Idle', to: 'Air', when: ['go'] },
    { from: 'Air.Jump', to: 'Air.Fall', exitTime: 1 },
    { from: 'Air', to: 'Idle', when: ['go'] },
  ];
  return oneLayer({ Idle, Air }, transitions, parameters);
}

function logHooks(animator) {
  const lines: string[] = [];
  const hooks = (path) => ({
    enter: ({ time }) => lines.push(`enter ${path} ${round(time)}`),
    update: (seconds) => lines.push(`update ${path} ${round(seconds)}`),
    exit: ({ interrupted }) => lines.push(`exit ${path}${interrupted ? ' cut' : ''}`),
  });
  const paths = ['Idle', 'Air', 'Air.Jump', 'Air.Fall'];
  const detach = animator.attach(Object.fromEntries(paths.map((path) => [`L.${path}`, hooks(path)])));
  return { lines, detach };
}

describe('hooks', () => {
  it('run in order through groups, with the time spent in each state', () => {
    const animator = create();
    const { lines, detach } = logHooks(animator);
    animator.on('start', () => lines.push('start'));
    animator.once('half', () => animator.trigger('go'));
    expect(lines).toEqual([]);
    animator.update(1.25);
    expect(lines.splice(0)).toEqual([
      'enter Idle 0',
      'start',
      'update Idle 0.5',
      'exit Idle cut',
      'enter Air 0.5',
      'enter Air.Jump 0.5',
      'update Air.Jump 0.5',
      'exit Air.Jump',
      'enter Air.Fall 1',
      'update Air 0.75',
      'update Air.Fall 0.25',
    ]);
    expect(animator.state()).toMatchObject({ name: 'Fall', path: 'L.Air.Fall', tags: ['air', 'down'] });
    animator.trigger('go');
    animator.update(0.1);
    expect(lines.splice(0)).toEqual([
      'exit Air.Fall cut',
      'exit Air cut',
      'enter Idle 1.25',
      'start',
      'update Idle 0.1',
    ]);
    detach();
    animator.update(0.1);
    expect(lines).toEqual([]);
  });

  it('never exit a first state that was not entered', () => {
    const animator = create();
    const { lines } = logHooks(animator);
    animator.play('L.Air.Fall');
    expect(lines).toEqual(['enter Air 0', 'enter Air.Fall 0']);
  });

  it('let an update hook change the state at the end of that step', () => {
    const animator = create();
    animator.attach({ 'L.Idle': { update: () => animator.trigger('go') } });
    animator.update(0.1);
    expect(animator.state()).toMatchObject({ name: 'Jump', normalizedTime: 0 });
  });
});

describe('inputs in a callback act at that instant', () => {
  it.each([
    ['a parameter', (animator) => animator.set('speed', 0.5), '1.5 start'],
    ['the time scale', (animator) => (animator.timeScale = 0.5), '1 start'],
  ])('%s', (_, slowDown, last) => {
    const slowing = () => {
      const animator = create();
      animator.on('half', () => slowDown(animator));
      return animator;
    };
    expectTrace(slowing, 2, {}, ['0 start', '0.5 half', last]);
  });
});

describe('observe', () => {
  it('streams events, transitions and parameter changes', () => {
    const animator = create();
    animator.update(0.25);
    const messages: object[] = [];
    const stop = animator.observe((message) => messages.push(message));
    animator.set('speed', 1);
    animator.update(0.25);
    animator.trigger('go');
    animator.update(0);
    stop();
    animator.set('count', 1);
    expect(messages).toEqual([
      {
        type: 'event',
        name: 'half',
        path: 'L.Idle',
        at: 0.5,
        time: 0.5,
        weight: 1,
        visibleWeight: 1,
        data: 'x',
      },
      { type: 'parameter', name: 'go', value: true, time: 0.5, cause: 'set' },
      { type: 'parameter', name: 'go', value: false, time: 0.5, cause: 'used' },
      {
        type: 'transition',
        layer: 'L',
        from: 'L.Idle',
        to: 'L.Air.Jump',
        time: 0.5,
        interrupted: true,
        duration: 0.2,
        index: 0,
      },
    ]);
  });

  it('adds the ends of steps if asked, and none while paused', () => {
    const animator = create();
    animator.update(0);
    animator.timeScale = 0.5;
    const messages: object[] = [];
    animator.observe((message) => messages.push(message), { steps: true });
    animator.update(0.5);
    animator.paused = true;
    animator.update(0.5);
    expect(messages).toEqual([{ type: 'step', time: 0.25, seconds: 0.25 }]);
  });
});

describe('faults stay contained', () => {
  it('finishes the update, then throws the first error', () => {
    const animator = create();
    const lines = record(animator);
    let calls = 0;
    const stop = animator.on('half', () => {
      throw new Error(`fault ${++calls}`);
    });
    animator.on('half', () => lines.push('second'));
    expect(() => animator.update(1.75)).toThrow('fault 1');
    expect(lines).toEqual(['0 start', '0.5 half', 'second', '1 start', '1.5 half', 'second']);
    stop();
    animator.update(1);
    expect(animator.time).toBe(2.75);
  });

  it('lets listeners come and go while firing', () => {
    const animator = create();
    const calls: string[] = [];
    const removed = () => calls.push('removed');
    animator.once('half', () => {
      animator.off('half', removed);
      animator.on('half', ({ time }) => calls.push(`added ${time}`));
    });
    animator.on('half', removed);
    animator.update(2);
    expect(calls).toEqual(['added 1.5']);
  });

  it.each(['update', 'restore', 'setController'])('refuses %s inside a callback', (method) => {
    const animator = create();
    animator.on('half', () =>
      method === 'setController' ? setController(animator, animator.controller) : animator[method](0),
    );
    expect(() => animator.update(0.75)).toThrow(`${method}() cannot be called inside`);
    expect(animator.time).toBe(0.75);
  });

  it('stops at once when disposed in a callback', () => {
    const animator = create();
    const lines = record(animator);
    animator.on('half', () => animator.dispose());
    animator.update(5);
    expect(lines).toEqual(['0 start', '0.5 half']);
  });

  it('refuses bad numbers and changes nothing', () => {
    const animator = create();
    const before = animator.snapshot();
    for (const bad of [-1, NaN, Infinity]) {
      expect(() => animator.update(bad)).toThrow(RangeError);
      expect(() => (animator.timeScale = bad)).toThrow(RangeError);
      expect(() => animator.crossFade('L.Air', { duration: bad })).toThrow(RangeError);
      expect(() => animator.play('L.Air', bad)).toThrow(RangeError);
      expect(() => animator.setLayerWeight('L', bad)).toThrow(RangeError);
    }
    expect(() => animator.set('speed', NaN)).toThrow(RangeError);
    expect(() => animator.set('count', 1.5)).toThrow(/"count" must be a whole number/);
    expect(() => animator.set('speed', 'fast')).toThrow(/parameter "speed" must be a number, not "fast"/);
    expect(() => animator.set('go', true)).toThrow(/"go" is a trigger/);
    expect(animator.snapshot()).toEqual(before);
  });

  it('names a wrong name, and offers the nearest', () => {
    const animator = create();
    expect(() => animator.set('sped', 1)).toThrow('Unknown parameter "sped". Did you mean "speed"?');
    expect(() => animator.trigger('og')).toThrow('Unknown trigger "og". Did you mean "go"?');
    expect(() => animator.on('hafl', () => {})).toThrow('Did you mean "half"?');
    expect(() => animator.play('Fall')).toThrow('Did you mean "L.Air.Fall"?');
    expect(() => animator.attach({ 'L.Idel': {} })).toThrow('Did you mean "L.Idle"?');
    expect(() => animator.state('M')).toThrow('Unknown layer "M". Known: "L".');
    expect(() => animator.isOpen('w')).toThrow('Unknown window "w". There are none.');
  });

  it('refuses options and hooks that would be ignored', () => {
    const animator: any = create();
    expect(() => animator.crossFade('L.Air', 0.5)).toThrow(
      "crossFade's options: Expected an object, not 0.5.",
    );
    expect(() => animator.crossFade('L.Air', { duraton: 1 })).toThrow('Did you mean "duration"?');
    expect(() => animator.attach({ 'L.Air': { onEnter() {} } })).toThrow(
      'Unknown hook "onEnter". Did you mean "enter"?',
    );
  });

  it('stops listeners that turn a playhead round for ever', () => {
    const A = { clip: 'Walk', speed: 'speed', windows: [{ name: 'w', from: 0.5, to: 0.8 }] };
    const animator = oneLayer({ A }, [], parameters);
    const stop = animator.on('w', ({ phase }) => animator.set('speed', phase === 'open' ? -1 : 1));
    expect(() => animator.update(0.6)).toThrow(/stopped after/);
    stop();
    animator.update(0.1);
    expect(animator.time).toBe(0.6);
  });

  it('stops a step of over 100,000 instants, and goes on afterwards', () => {
    const animator = create();
    expect(() => animator.update(1e9)).toThrow(/stopped after 100000 instants/);
    const lines = record(animator);
    animator.update(0.75);
    expect(lines).toEqual(['50000.5 half']);
  });
});
