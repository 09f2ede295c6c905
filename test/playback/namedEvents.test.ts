import { describe, expect, it } from 'vitest';
import { StateEvent } from 'three-animator';
import { setController } from 'three-animator/tools';
import { FRAME_RATES, oneLayer, play, round } from '../support/trace.js';

function withHit(events: object[] = []) {
  const animator = oneLayer({ Attack: { clip: 'Attack', loop: false, events } });
  const log: string[] = [];
  const note =
    (who) =>
    ({ time, name, data }) =>
      log.push(`${round(time)} ${who} ${name} ${data}`);
  const hit = new StateEvent('L.Attack', 0.5, note('callback'), { name: 'hit', data: 'code' });
  const remove = animator.addEvent(hit);
  animator.on('hit', note('name'));
  animator.on(hit, note('object'));
  return { animator, log, remove };
}
const heard = (time, data, whos = ['callback', 'name', 'object']) =>
  whos.map((who) => `${time} ${who} hit ${data}`);

describe('a StateEvent with a name', () => {
  it.each(FRAME_RATES)('is heard by its listeners too, at %f fps', (fps) => {
    const { animator, log } = withHit();
    play(animator, fps, 2);
    expect(log).toEqual(heard(0.5, 'code'));
    expect(animator.inspect().stateEvents).toEqual([
      { path: 'L.Attack', name: 'hit', at: 0.5, data: 'code' },
    ]);
  });

  it.each([
    [undefined, 'code'],
    ['file', 'file'],
  ])("is one event with the controller's, at its place", (data, expected) => {
    const { animator, log } = withHit([{ name: 'hit', at: 0.3, data }]);
    animator.update(2);
    expect(log).toEqual(heard(0.3, expected));
  });

  it('is moved by a new controller, and back by the old one', () => {
    const { animator, log } = withHit();
    const original = animator.controller;
    setController(
      animator,
      oneLayer({ Attack: { clip: 'Attack', loop: false, events: [{ name: 'hit', at: 0.7 }] } }).controller,
    );
    animator.update(1);
    setController(animator, original);
    animator.play('L.Attack');
    animator.update(1);
    expect(log).toEqual([...heard(0.7, 'code'), ...heard(1.5, 'code')]);
  });

  it("leaves the controller's event behind when it is removed", () => {
    const { animator, log, remove } = withHit([{ name: 'hit', at: 0.3 }]);
    remove();
    animator.update(1);
    expect(log).toEqual(heard(0.3, undefined, ['name', 'object']));
  });

  it('refuses a wrong option, and a listener for one that has no name', () => {
    expect(() => new StateEvent('L.A', 0, () => {}, { nmae: 'hit' } as any)).toThrow('Did you mean "name"?');
    expect(() => withHit().animator.on(new StateEvent('L.Attack', 0, () => {}), () => {})).toThrow(
      'has no name',
    );
  });
});

describe("a window's close", () => {
  const create = () =>
    oneLayer({ Swing: { clip: 'Attack', windows: [{ name: 'blade', from: 0.3, to: 0.6 }] }, Rest: {} });

  it.each([
    ['its edge', (animator) => animator.update(0.3), false],
    ['a crossFade', (animator) => animator.crossFade('L.Rest'), true],
    ['dispose', (animator) => animator.dispose(), true],
  ])('says whether it was cut short: by %s', (_, end, interrupted) => {
    const animator = create();
    const seen: unknown[] = [];
    animator.on('blade', (event) => seen.push([event.phase, event.interrupted]));
    animator.update(0.4);
    end(animator);
    expect(seen).toEqual([
      ['open', undefined],
      ['close', interrupted],
    ]);
  });

  it('reaches every listener after the open, though one disposes on the open', () => {
    const animator = create();
    const seen: string[] = [];
    animator.on('blade', () => animator.dispose());
    animator.on('blade', ({ phase }) => seen.push(phase!));
    animator.update(1);
    expect(seen).toEqual(['open', 'close']);
  });
});
