import fc from 'fast-check';
import { Animator, defineController } from 'three-animator';
import { listClips } from 'three-animator/tools';
import { describe, expect, it } from 'vitest';
import { explainExits } from '../../src/inspector/analysis/explainExits.js';
import { Setup } from '../../src/inspector/analysis/Setup.js';
import { CLIPS, fighter } from './support/controllers.js';

function explanations(animator, path: string) {
  const setup = new Setup(animator.controller, listClips(animator), []);
  return explainExits(setup.state(path)!, setup, animator.inspect());
}

const explain = (animator, path: string) =>
  explanations(animator, path).map(({ exit, verdict, checks }) => [
    `${exit.to} ${verdict}`,
    ...checks.map(({ text, ok }) => (ok === null ? text : `${text} ${ok ? '✓' : '✗'}`)),
  ]);

function playing(transitions, state = {}) {
  const states = { A: { clip: 'Run', ...state }, B: {}, C: {} };
  const parameters = { go: { type: 'bool' } };
  return new Animator(
    null,
    CLIPS,
    defineController({ parameters, layers: [{ name: 'L', states, transitions }] } as any),
  );
}

describe('why not', () => {
  it.each([
    [0.05, ['Base.Run blocked', 'speed 0.05 > 0.1 ✗']],
    [0.1, ['Base.Run blocked', 'speed 0.1 > 0.1 ✗']],
    [0.10002, ['Base.Run ready', 'speed 0.10002 > 0.1 ✓']],
    [1 / 3, ['Base.Run ready', 'speed 0.33 > 0.1 ✓']],
  ])('shows a speed of %f on its own side of the limit', (speed, expected) => {
    const animator = new Animator(null, CLIPS, fighter);
    animator.set('speed', speed);
    expect(explain(animator, 'Base.Idle')).toEqual([expected]);
  });

  it('lists the ways out by priority, with triggers, windows and exit times', () => {
    const animator = new Animator(null, CLIPS, fighter);
    animator.trigger('attack');
    animator.update(0.42);
    animator.trigger('attack');
    animator.set('stance', 'high');
    expect(explain(animator, 'Arms.Attack')).toEqual([
      ['Arms.Stunned blocked', 'stunned is false ✗'],
      [
        'Arms.Attack waiting',
        'attack is set, 0.25 s left ✓',
        'stance "high" = "high" ✓',
        'waits for window chain ✗',
      ],
      ['Arms.Rest waiting', 'waits for exit time 0.9, now 0.42 ✗'],
    ]);
  });

  it('names the transition that outranks another', () => {
    const animator = new Animator(null, CLIPS, fighter);
    animator.trigger('attack');
    animator.set('stunned', true);
    expect(explain(animator, 'Arms.Rest').map((lines) => [lines[0], lines.at(-1)])).toEqual([
      ['Arms.Stunned ready', 'stunned is true ✓'],
      ['Arms.Attack outranked', 'outranked by any state → Stunned ✗'],
    ]);
  });

  it('knows an uninterruptible fade, and claims no timing for a state that is not playing', () => {
    const animator = new Animator(null, CLIPS, fighter);
    animator.set('stunned', true);
    animator.update(0.05);
    animator.set('stunned', false);
    expect(explain(animator, 'Arms.Stunned')).toEqual([
      [
        'Arms.Rest waiting',
        'stunned false = false ✓',
        'waits for the uninterruptible fade from Rest, now 25% ✗',
      ],
    ]);
    expect(explain(animator, 'Arms.Attack').at(-1)).toEqual(['Arms.Rest waiting', 'at exit time 0.9']);
  });

  it("waits for a loop's next gate, while a one-shot's stays open", () => {
    const transitions = [{ from: 'A', to: 'B', when: ['go'], exitTime: 0.5 }];
    const [loop, once] = [playing(transitions), playing(transitions, { loop: false })];
    for (const animator of [loop, once]) animator.update(1.7);
    expect(explain(loop, 'L.A')[0].at(-1)).toBe('waits for exit time 2.5, now 1.7 ✗');
    expect(explain(once, 'L.A')[0].at(-1)).toBe('exit time 0.5 reached ✓');
  });

  it('foresees a loss at a shared gate, but not at an earlier one', () => {
    const verdicts = (exitTime: number) => {
      const transitions = [
        { from: 'A', to: 'B', exitTime: 0.5 },
        { from: 'A', to: 'C', exitTime },
      ];
      return explain(playing(transitions), 'L.A').map(([verdict]) => verdict);
    };
    expect(verdicts(0.5)).toEqual(['L.B waiting', 'L.C outranked']);
    expect(verdicts(0.4)).toEqual(['L.B waiting', 'L.C waiting']);
  });

  it('calls ready exactly the transition that the animator then takes', () => {
    const input = fc.record({
      seconds: fc.double({ min: 0, max: 0.8, noNaN: true }),
      speed: fc.constantFrom(0, 0.1, 2),
      lives: fc.constantFrom(0, 1),
      stance: fc.constantFrom('low', 'high'),
      stunned: fc.constantFrom(false, false, true),
      attack: fc.boolean(),
    });
    const property = fc.property(fc.array(input, { minLength: 10, maxLength: 30 }), (inputs) => {
      const animator: Animator = new Animator(null, CLIPS, fighter as any);
      const taken = new Map();
      animator.observe((message) => {
        if (message.type === 'transition' && !taken.has(message.layer))
          taken.set(message.layer, message.index);
      });
      for (const { seconds, attack, ...values } of inputs) {
        animator.update(seconds);
        for (const [name, value] of Object.entries(values)) animator.set(name, value);
        if (attack) animator.trigger('attack');
        const foreseen = animator
          .inspect()
          .layers.map(
            ({ path }) => explanations(animator, path).find(({ verdict }) => verdict === 'ready')?.exit.index,
          );
        taken.clear();
        animator.update(0);
        expect(foreseen).toEqual([taken.get('Base'), taken.get('Arms')]);
      }
    });
    fc.assert(property, { seed: 1 });
  });
});
