import { describe, expect, it } from 'vitest';
import { parseController, StateEvent } from 'three-animator';
import { oneLayer, record, weights } from '../support/trace.js';

function midSwing() {
  const Attack = {
    clip: 'Attack',
    loop: false,
    events: [{ name: 'hit', at: 0.5 }],
    windows: [{ name: 'blade', from: 0.2, to: 0.6 }],
  };
  const transitions = [{ from: 'Idle', to: 'Attack', when: ['go'], duration: 1 }];
  const animator = oneLayer({ Idle: { clip: 'Idle' }, Attack }, transitions, {
    go: { type: 'trigger' },
    speed: { type: 'float' },
  });
  animator.set('speed', 3);
  animator.trigger('go');
  animator.update(0.25);
  return animator;
}

function edit(animator, change) {
  const json = JSON.parse(JSON.stringify(animator.controller));
  change(json, json.layers[0]);
  return parseController(JSON.stringify(json));
}

describe('restore', () => {
  it('calls no listener, and adopts the open windows', () => {
    const animator = midSwing();
    const saved = JSON.stringify(animator.snapshot());
    animator.update(2);
    const lines = record(animator, { moves: true });
    animator.restore(JSON.parse(saved));
    expect([lines, animator.isOpen('blade'), animator.time]).toEqual([[], true, 0.25]);
    animator.update(1);
    expect(lines).toEqual(['0.5 hit', '0.6 blade close']);
  });

  it('takes up an instant that was half done', () => {
    const A = { clip: 'Walk', loop: false, events: [{ name: 'end', at: 1 }] };
    const animator = oneLayer({ A, B: {} }, [{ from: 'A', to: 'B', exitTime: 1 }]);
    let saved;
    animator.once('end', () => (saved = animator.snapshot()));
    animator.update(2);
    animator.restore(saved);
    const lines = record(animator, { moves: true });
    animator.update(1);
    expect(lines).toEqual(['1 L.A>L.B']);
  });

  it('opens version 1', () => {
    const playhead = { laps: 0, shift: 0, peak: 0, along: 0.25, heard: 0.25, backwards: false, fresh: false };
    const animator = midSwing();
    const expected = animator.inspect();
    animator.update(9);
    const layer = {
      name: 'L',
      started: true,
      passing: false,
      weight: 1,
      fade: { from: 'L.Idle', cycleSeconds: 2, duration: 1, interruptible: true, index: 0, elapsed: 0.25 },
      windows: [{ name: 'blade', index: 0 }],
      playheads: [
        { ...playhead, path: 'L.Idle', along: 0.125, startWeight: 1, voice: 'silent' },
        { ...playhead, path: 'L.Attack', startWeight: 0, voice: 'live' },
      ],
    };
    const parameters = [
      { name: 'go', type: 'trigger', value: false },
      { name: 'speed', type: 'float', value: 3 },
    ];
    const saved = {
      version: 1,
      time: 0.25,
      timeRemainder: 0,
      timeScale: 1,
      inputChanged: false,
      parameters,
      layers: [layer],
    };
    animator.restore(saved);
    expect(animator.inspect()).toEqual(expected);
  });

  it.each([
    [(s) => (s.version = 2), /Version 2 is newer/],
    [(s) => (s.layers[0].playheads[1].path = 'L.Atack'), /playheads\[1\].path: Unknown state "L.Atack"/],
    [(s) => (s.layers[0].playheads[0].along = null), /along: Expected a number/],
    [(s) => (s.layers[0].playheads[0].startWeight = 5), /weights sum to 4/],
    [(s) => (s.layers = []), /layer "L" is missing/],
    [(s) => (s.parameters[1].type = 'bool'), /Expected the type "float"/],
  ])('refuses a snapshot that does not fit, and changes nothing (%#)', (damage, message) => {
    const animator = midSwing();
    const [before, damaged] = [animator.snapshot(), animator.snapshot()];
    damage(damaged);
    expect(() => animator.restore(damaged)).toThrow(message);
    expect(animator.snapshot()).toEqual(before);
  });
});

describe('setController', () => {
  it('keeps parameters, playheads and listeners, and plays the edit at once', () => {
    const animator = midSwing();
    animator.addEvent(new StateEvent('L.Attack', 0.3, () => {}));
    const lines = record(animator, { moves: true });
    animator.setController(edit(animator, (_, layer) => (layer.states.Attack.events[0].at = 0.4)));
    expect([animator.get('speed'), weights(animator)]).toEqual([
      3,
      [
        ['L.Idle', 0.75],
        ['L.Attack', 0.25],
      ],
    ]);
    animator.update(1);
    expect(lines).toEqual(['0.3 StateEvent', '0.4 hit', '0.6 blade close']);
  });

  it('leaves a state that is gone, closing its windows, and starts the layer again', () => {
    const animator = midSwing();
    const lines = record(animator);
    animator.attach({
      'L.Attack': { exit: () => lines.push('exit') },
      'L.Idle': { enter: () => lines.push('enter') },
    });
    animator.setController(
      edit(animator, (_, layer) => {
        layer.states = { Idle: layer.states.Idle, Chop: layer.states.Attack };
        layer.transitions = [];
      }),
    );
    animator.update(0);
    expect(lines).toEqual(['0.25 blade close', 'exit', 'enter']);
  });

  it('keeps the old controller if the new one lacks a parameter or a clip', () => {
    const animator = midSwing();
    const { controller } = animator;
    const noSpeed = edit(animator, (json) => delete json.parameters.speed);
    expect(() => animator.setController(noSpeed)).toThrow(/lacks the float parameter "speed"/);
    const noClip = edit(animator, (_, layer) => (layer.states.Idle.clip = 'Idel'));
    expect(() => animator.setController(noClip)).toThrow(/Unknown clip "Idel". Did you mean "Idle"/);
    expect(animator.controller).toBe(controller);
    expect(animator.isOpen('blade')).toBe(true);
  });
});
