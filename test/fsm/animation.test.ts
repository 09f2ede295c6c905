import { describe, expect, it } from 'vitest';
import { StateMachine } from 'three-animator';
import { oneLayer } from '../support/trace.js';

const PARAMETERS = { hit: { type: 'trigger' }, busy: { type: 'bool' } };
const Idle = { clip: 'Idle' };

function linkedTo(animator, link) {
  const machine = new StateMachine({}, { Rest: {}, Act: { animation: { animator, ...link } } });
  machine.change('Act');
  return machine;
}

describe('animationFinished', () => {
  const back = { from: 'Hit', to: 'Idle', exitTime: 1 };
  const direct = [{ from: 'Idle', to: 'Hit', when: ['hit'] }];
  const throughJunction = [
    { from: 'Idle', to: 'Pick', when: ['hit'] },
    { from: 'Pick', to: 'Hit' },
  ];

  it.each([
    ['a pose that is left', { clip: 'Pose', loop: false }, [...direct, back]],
    ['a pose that is held', { clip: 'Pose' }, direct],
    ['a pose behind a junction', { clip: 'Pose' }, [...throughJunction, back]],
    ['an empty state that is left', {}, [...direct, back]],
    ['an empty state that is held', {}, direct],
  ])('comes at once for %s', (_, Hit, transitions) => {
    const animator = oneLayer({ Idle, Pick: {}, Hit }, transitions, PARAMETERS);
    animator.update(0.1);
    const machine = linkedTo(animator, { trigger: 'hit' });
    expect(machine.animationFinished).toBe(false);
    animator.update(0.1);
    expect(machine.animationFinished).toBe(true);
  });

  it('stays true when the animator has left the state and come back within one frame', () => {
    const transitions = [...direct, back, { from: 'Idle', to: 'Hit', exitTime: 0.25 }];
    const animator = oneLayer({ Idle, Hit: { clip: 'Attack', loop: false } }, transitions, PARAMETERS);
    const machine = linkedTo(animator, { trigger: 'hit' });
    animator.update(1.75);
    expect([animator.state().path, machine.animationFinished]).toEqual(['L.Hit', true]);
  });

  it('comes when the trigger is withdrawn', () => {
    const animator = oneLayer({ Idle, Hit: { clip: 'Attack' } }, direct, PARAMETERS);
    const machine = linkedTo(animator, { trigger: 'hit' });
    animator.resetTrigger('hit');
    expect(machine.animationFinished).toBe(true);
  });

  it('follows an animation that its bool had already started', () => {
    const transitions = [{ from: 'Idle', to: 'Hit', when: ['busy'] }];
    const animator = oneLayer({ Idle, Hit: { clip: 'Attack', loop: false } }, transitions, PARAMETERS);
    animator.set('busy', true);
    animator.update(0.5);
    const machine = linkedTo(animator, { hold: 'busy' });
    expect(machine.animationFinished).toBe(false);
    animator.update(0.5);
    expect(machine.animationFinished).toBe(true);
  });
});

describe('hold and trigger', () => {
  it('are both set and both cleared, though a listener throws each time', () => {
    const animator = oneLayer({ Idle }, [], PARAMETERS);
    const machine = linkedTo(animator, { hold: 'busy', trigger: 'hit' });
    animator.observe(() => {
      throw new Error('fault');
    });
    const valuesIn = (name) => {
      expect(() => machine.change(name)).toThrow('fault');
      return [animator.get('busy'), animator.get('hit')];
    };
    expect(['Rest', 'Act', 'Rest'].flatMap(valuesIn)).toEqual([false, false, true, true, false, false]);
  });

  it('set nothing if one name is wrong', () => {
    const animator = oneLayer({ Idle }, [], PARAMETERS);
    expect(() => linkedTo(animator, { hold: 'busy', trigger: 'hti' })).toThrow('Unknown parameter "hti"');
    expect(animator.get('busy')).toBe(false);
  });

  it('keep a bool true until the last state that holds it is left', () => {
    const animator = oneLayer({ Idle }, [], PARAMETERS);
    const animation = { animator, hold: 'busy' };
    const inner = new StateMachine({}, { A: { animation }, B: {} });
    const outer = new StateMachine({}, { Inner: inner.asState({ animation }) });
    outer.update(0);
    inner.change('B');
    expect(animator.get('busy')).toBe(true);
    outer.stop();
    expect(animator.get('busy')).toBe(false);
  });
});
