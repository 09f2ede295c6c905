import { describe, expect, it } from 'vitest';
import { Animator, defineController } from 'three-animator';
import { setController } from 'three-animator/tools';
import { clip, figure, pitch, turn } from '../support/figure.js';
import { FRAME_RATES, play, round } from '../support/trace.js';

const idle = clip('Idle', turn('Arm', [10]), turn('Leg', [10]));
const wave = clip('Wave', turn('Arm', [50]), turn('Leg', [50]), turn('Hand', [50]));
const point = clip('Point', turn('Arm', [90]));
const controller = defineController({
  layers: [{ name: 'L', states: { Idle: { clip: 'Idle', events: [{ name: 'breath', at: 0.5 }] } } }],
});
const ARM = { include: ['Arm'] };

function create(clips = [idle]) {
  const body = figure();
  const animator = new Animator(body.root, clips, controller);
  const log: string[] = [];
  const onEnd =
    (name) =>
    ({ reason, time }) =>
      log.push(`${round(time)} ${name} ${reason}`);
  return { ...body, animator, log, onEnd };
}

describe('playClip', () => {
  it.each(FRAME_RATES)('plays an undeclared clip over states that run on, at %f fps', async (fps) => {
    const { animator, log, onEnd, Arm, Hand } = create();
    animator.on('breath', ({ time, visibleWeight }) => log.push(`${round(time)} breath ${visibleWeight}`));
    const events = [{ at: 0.25, callback: ({ time }) => log.push(`${round(time)} arm ${pitch(Arm)}`) }];
    const { ended } = animator.playClip(wave, { fadeIn: 0.5, fadeOut: 0.25, events, onEnd: onEnd('Wave') });
    play(animator, fps, 1.125);
    expect([pitch(Arm), pitch(Hand)]).toEqual([30, 25]);
    play(animator, fps, 0.5);
    expect([pitch(Arm), pitch(Hand), animator.inspect().playedClips]).toEqual([10, 0, []]);
    expect(log).toEqual(['0.25 arm 30', '0.5 breath 0', '1 Wave finished', '1.5 breath 1']);
    expect(await ended).toBe('finished');
  });

  it('interrupts the last of the same mask, fades straight from it, and leaves other masks alone', async () => {
    const { animator, log, onEnd, Arm, Leg } = create([idle, wave, point]);
    animator.playClip('Wave', { mask: { include: ['Leg'] }, loop: true, onEnd: onEnd('legs') });
    const first = animator.playClip('Wave', { mask: ARM, fadeIn: 0, onEnd: onEnd('Wave') });
    animator.update(0.5);
    animator.playClip('Point', { mask: { include: ['Arm'] }, fadeIn: 0.5, speed: 0.5 });
    animator.update(0.25);
    first.stop();
    expect([pitch(Arm), pitch(Leg), log, await first.ended]).toEqual([
      70,
      50,
      ['0.5 Wave interrupted'],
      'interrupted',
    ]);
  });

  it('chains from onEnd with no dip to the layers below', () => {
    const { animator, Arm } = create();
    animator.playClip(wave, { fadeIn: 0, onEnd: () => animator.playClip(point, { fadeIn: 0.5 }) });
    animator.update(1.25);
    expect(pitch(Arm)).toBe(70);
  });

  it('adds, runs backwards, and stops with its fade', () => {
    const { animator, Arm } = create();
    const handle = animator.playClip(clip('Nod', turn('Arm', [20, 60])), {
      mode: 'additive',
      speed: -1,
      fadeIn: 0,
      fadeOut: 0.5,
    });
    animator.update(0.25);
    expect(pitch(Arm)).toBe(40);
    handle.stop();
    animator.update(0.25);
    expect(pitch(Arm)).toBe(20);
  });

  it('is interrupted by dispose, and by a body that lacks its clip, but not by a new controller', async () => {
    const { animator, log, onEnd } = create([idle, wave]);
    animator.playClip('Wave', { onEnd: onEnd('named') });
    const given = animator.playClip(point, { mask: ARM, onEnd: onEnd('given') });
    animator.update(0.25);
    setController(animator, { ...controller });
    animator.update(0.25);
    const other = figure();
    animator.bind(other.root, [idle]);
    expect(pitch(other.Arm)).toBe(90);
    animator.update(0.25);
    animator.dispose();
    expect(log).toEqual(['0.5 named interrupted', '0.75 given interrupted']);
    expect([await given.ended, await animator.playClip(point).ended]).toEqual(['interrupted', 'interrupted']);
  });

  it('is held by a snapshot, whose restoring keeps the callbacks of a play that goes on, and drops later ones', async () => {
    const { animator, log, onEnd, Arm } = create([idle, wave]);
    animator.playClip(point, { fadeIn: 0.5, onEnd: onEnd('Point') });
    animator.update(0.25);
    const saved = JSON.parse(JSON.stringify(animator.snapshot()));
    const later = animator.playClip('Wave', { mask: ARM, onEnd: onEnd('Wave') });
    animator.restore(saved);
    expect([pitch(Arm), await later.ended]).toEqual([50, 'interrupted']);
    animator.update(2);
    expect(log).toEqual(['1 Point finished']);
    const other = create([idle, point]);
    other.animator.restore(saved);
    expect(pitch(other.Arm)).toBe(50);
  });

  it('tells two clips of one name apart', () => {
    const { animator, Arm } = create();
    animator.playClip(clip('Idle', turn('Arm', [80])), { fadeIn: 0, fadeOut: 0 });
    animator.update(0.5);
    expect(pitch(Arm)).toBe(80);
    animator.update(1);
    expect(pitch(Arm)).toBe(10);
  });

  it.each([
    [['Idel'], 'Unknown clip "Idel". Did you mean "Idle"?'],
    [
      [wave, { mask: { include: ['Arn'] } }],
      'Unknown bone "Arn". Did you mean "Arm"? The mask of playClip needs it',
    ],
    [[wave, { fadein: 1 }], 'Unknown key "fadein". Did you mean "fadeIn"?'],
    [[wave, { fadeOut: -1 }], 'fadeOut must be a finite number of 0 or more'],
    [[wave, { events: [{ at: 2, callback() {} }] }], 'must be a number from 0 to 1'],
    [[undefined], 'A clip must be an AnimationClip, not undefined.'],
  ])('refuses bad input, and changes nothing (%#)', (parameters: any, message) => {
    const { animator, Arm } = create();
    const before = animator.snapshot();
    expect(() => animator.playClip(...(parameters as [string]))).toThrow(message);
    expect(animator.snapshot()).toEqual(before);
    animator.update(0.5);
    expect(pitch(Arm)).toBe(10);
  });
});
