import { describe, expect, it, vi } from 'vitest';
import { Animator, defineController } from 'three-animator';
import { clip, figure, pitch, turn, X } from '../support/figure.js';
import { expectTrace, FRAME_RATES, play, record } from '../support/trace.js';

const sword = clip('Sword', turn('Arm', [0, 40]));
const fist = clip('Fist', turn('Arm', [40, 80], X, 2));
const controller = defineController({
  layers: [{ name: 'L', states: { Swing: { clip: 'Strike', events: [{ name: 'hit', at: 0.75 }] } } }],
  clipWindows: {
    Strike: [{ name: 'blade', from: 0.1, to: 0.9 }],
    Sword: [{ name: 'blade', from: 0.2, to: 0.6 }],
  },
  clipCurves: {
    Sword: {
      reach: [
        [0, 0],
        [1, 2],
      ],
    },
    Fist: { reach: [[0, 4]] },
  },
});
const create = (root: any = null, Strike: string | null = 'Sword') =>
  new Animator(root, [sword, fist], controller, { clipMap: { Strike } });

describe('setClips', () => {
  it.each(FRAME_RATES)('crossfades to the new clip at the same phase, at %f fps', (fps) => {
    const { root, Arm } = figure();
    const animator = create(root);
    play(animator, fps, 0.25);
    animator.setClips({ Strike: 'Fist' }, { duration: 1 });
    expect([pitch(Arm), animator.curve('reach')]).toEqual([10, expect.closeTo(0.5)]);
    play(animator, fps, 0.5);
    expect([pitch(Arm), animator.curve('reach')]).toEqual([40, expect.closeTo(2.5)]);
    play(animator, fps, 0.75);
    expect(pitch(Arm)).toBe(75);
  });

  it("takes each clip's own windows, the character's name before the controller's", () => {
    const inputs = { 1.4: (animator) => animator.setClips({ Strike: 'Fist' }) };
    const expected = [
      '0.2 blade open',
      '0.6 blade close',
      '0.75 hit',
      '1.2 blade open',
      '1.4 blade close',
      '1.4 blade open',
      '2.1 hit',
      '2.4 blade close',
    ];
    expectTrace(create, 2.5, inputs, expected);
  });

  it('plays a null name as empty, and from its start once a clip is added and set', () => {
    const { root, Arm } = figure();
    const animator = create(root, null);
    animator.update(1);
    const lines = record(animator);
    animator.addClips([clip('Late', turn('Arm', [60]))]);
    animator.setClips({ Strike: 'Late' });
    animator.update(0.1);
    expect(pitch(Arm)).toBe(30);
    animator.update(0.4);
    animator.setClips({ Strike: null });
    animator.update(0.1);
    expect([pitch(Arm), lines]).toEqual([30, ['1.1 blade open', '1.5 blade close']]);
  });

  it('fades to an added clip that replaces one of its name', () => {
    const { root, Arm } = figure();
    const animator = create(root);
    animator.addClips([clip('Sword', turn('Arm', [64]))]);
    animator.update(0.1);
    expect(pitch(Arm)).toBe(34);
  });

  it('is part of a snapshot, in mid-fade too', () => {
    const [one, other] = [figure(), figure()];
    const [first, second] = [create(one.root), create(other.root)];
    const before = first.snapshot();
    first.setClips({ Strike: 'Fist' }, { duration: 1 });
    first.update(0.5);
    second.restore(JSON.parse(JSON.stringify(first.snapshot())));
    expect([pitch(other.Arm), second.inspect().clipMap]).toEqual([pitch(one.Arm), { Strike: 'Fist' }]);
    first.restore(before);
    expect(first.inspect().clipMap).toEqual({ Strike: 'Sword' });
  });

  it('names a wrong name on either side, and changes nothing', () => {
    const animator: Animator = create();
    expect(() => animator.setClips({ Strke: 'Fist' })).toThrow(
      'Unknown clip "Strke". Did you mean "Strike"?',
    );
    expect(() => animator.setClips({ Strike: 'Fits' })).toThrow('Unknown clip "Fits". Did you mean "Fist"?');
    expect(() => animator.curve('raech')).toThrow('Unknown curve "raech". Did you mean "reach"?');
    expect(animator.inspect().clipMap).toEqual({ Strike: 'Sword' });
  });

  it('warns once of windows for a clip that the character lacks, unless it is mapped to null', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    new Animator(null, [sword], controller, { clipMap: { Strike: 'Sword', Fist: null } });
    expect(warn).not.toHaveBeenCalled();
    for (let i = 0; i < 2; i++) new Animator(null, [sword], controller, { clipMap: { Strike: 'Sword' } });
    expect(warn.mock.calls).toEqual([[expect.stringContaining('Unknown clip "Fist"')]]);
    warn.mockRestore();
  });
});
