import { describe, expect, it } from 'vitest';
import { expectTrace, FRAME_RATES, oneLayer, play, record } from '../support/trace.js';

const parameters = { speed: { type: 'float', damp: 0.5 } };
const go = { 0.01: (animator) => animator.set('speed', 2) };

describe('a damped float', () => {
  it.each(FRAME_RATES)('is 63%% of the way after its damp time, and arrives, at %f fps', (fps) => {
    const animator = oneLayer({ S: {} }, [], parameters);
    play(animator, fps, 0.51, go);
    expect(animator.get('speed')).toBeCloseTo(2 * (1 - Math.exp(-1)), 9);
    expect(animator.inspect().parameters[0].target).toBe(2);
    play(animator, fps, 8);
    expect(animator.get('speed')).toBe(2);
  });

  it('meets a condition at the first tick of the grid after it crosses', () => {
    const create = () =>
      oneLayer({ A: {}, B: {} }, [{ from: 'A', to: 'B', when: [['speed', '>', 1]] }], parameters);
    // It crosses at 0.01 + 0.5 ln 2 = 0.3566 s, and the tick after that is the 43rd.
    expectTrace(create, 1, go, ['0.358333 L.A>L.B'], { moves: true });
  });

  it("gives the same footsteps at any frame rate, though it changes a blend's length all the time", () => {
    const blend = {
      by: 'speed',
      children: [
        { clip: 'Idle', at: 0 },
        { clip: 'Run', at: 2 },
      ],
    };
    const create = () => oneLayer({ S: { blend, events: [{ name: 'step', at: 0.5 }] } }, [], parameters);
    const animator = create();
    const lines = record(animator);
    play(animator, 60, 3, go);
    expect(lines).toHaveLength(5);
    expectTrace(create, 3, go, lines);
  });

  it('moves the weights smoothly between ticks', () => {
    const blend = {
      by: 'speed',
      children: [
        { clip: 'Idle', at: 0 },
        { clip: 'Run', at: 2 },
      ],
    };
    const animator = oneLayer({ S: { blend } }, [], parameters);
    animator.set('speed', 2);
    for (let i = 0; i < 20; i++) {
      animator.update(0.001);
      expect(animator.inspect().layers[0].playheads[0].clips[1].weight).toBeCloseTo(
        animator.get('speed') / 2,
        12,
      );
    }
  });
});

describe('a speed that has been eased to almost nothing', () => {
  const create = () =>
    oneLayer({ A: { clip: 'Walk', speed: 'speed' }, B: {} }, [], { speed: { type: 'float', default: 1 } });

  it.each([
    [4, 0.25],
    [1e-320, 1],
    [0, 1],
  ])('is read afresh for a fade in cycles: %f', (speed, seconds) => {
    const animator = create();
    animator.update(0.1);
    animator.set('speed', speed);
    animator.crossFade('L.B', { duration: { cycles: 1 } });
    animator.restore(JSON.parse(JSON.stringify(animator.snapshot())));
    animator.update(seconds / 2);
    expect(animator.state().transition!.progress).toBeCloseTo(0.5);
  });
});
