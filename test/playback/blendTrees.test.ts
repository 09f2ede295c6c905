import { describe, expect, it } from 'vitest';
import { Animator, defineController } from 'three-animator';
import { CLIPS, expectTrace, FRAME_RATES, logic, oneLayer, play, record, round } from '../support/trace.js';

const floats = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, { type: 'float', default: value }]),
  );
const clipsOf = (animator) => animator.inspect().layers[0].playheads.at(-1).clips;
const weightsOf = (animator) => clipsOf(animator).map(({ weight }) => round(weight));
const placesOf = (animator) => clipsOf(animator).map(({ time, duration }) => round(time / duration));
const line = (by, ...children) => ({ by, children: children.map((child, at) => ({ at, ...child })) });
const step = [{ name: 'step', at: 0.5 }];

describe('a blend tree', () => {
  it('multiplies weights down, and has the weighted mean of length ÷ speed', () => {
    const inner = line('y', { clip: 'Walk' }, { clip: 'Idle', speed: 4 });
    const blend = line('x', { blend: inner }, { clip: 'Run', speed: -0.25 });
    const create = () => oneLayer({ S: { blend, events: step } }, [], floats({ x: 0.5, y: 0.5 }));
    expect(weightsOf(create())).toEqual([0.25, 0.25, 0.5]);
    expectTrace(create, 3, {}, ['0.6875 step', '2.0625 step']);
  });

  it.each(FRAME_RATES)('gives each child its own offset and direction at %f fps', (fps) => {
    const blend = line(
      'x',
      { clip: 'Walk' },
      { clip: 'Walk', offset: 0.5 },
      { clip: 'Walk', speed: -1, offset: 0.5 },
    );
    const animator = oneLayer({ S: { blend } }, [], floats({ x: 0 }));
    play(animator, fps, 2.7);
    expect(placesOf(animator)).toEqual([0.7, 0.2, 0.8]);
  });

  it('leaves an unsynced child and a pose out of the length', () => {
    const blend = line('x', { clip: 'Idle', sync: false }, { clip: 'Walk' }, { clip: 'Pose' });
    const create = () => oneLayer({ S: { blend, events: step } }, [], floats({ x: 0.1 }));
    const inputs = { 1: (a) => a.set('x', 1.999), 2: (a) => a.set('x', 0) };
    expectTrace(create, 5, inputs, ['0.5 step', '1.5 step']);
    const standing = create();
    play(standing, 30, 3.5, inputs);
    expect(placesOf(standing).slice(0, 2)).toEqual([0.75, 0]);
  });

  it("fires the heaviest child's own events and windows, on that child's time", () => {
    const blend = line('x', { clip: 'Idle', sync: false }, { clip: 'Walk', offset: 0.75 });
    const create = () =>
      logic({
        parameters: floats({ x: 0.2 }),
        layers: [{ name: 'L', states: { S: { blend } } }],
        clipEvents: { Idle: [{ name: 'blink', at: 0.25 }], Walk: [{ name: 'foot', at: 0 }] },
        clipWindows: { Walk: [{ name: 'swing', from: 0.5, to: 0.9 }] },
      });
    const inputs = { 1: (a) => a.set('x', 0.8), 2.1: (a) => a.set('x', 0) };
    expectTrace(create, 3, inputs, [
      '0.5 blink',
      '1 swing open',
      '1.15 swing close',
      '1.25 foot',
      '1.75 swing open',
      '2.1 swing close',
      '2.5 blink',
    ]);
  });

  it('reads a latched blend once, on entry', () => {
    const Hit = { blend: { ...line('x', { clip: 'Walk' }, { clip: 'Attack' }), latch: true } };
    const animator = oneLayer({ Hit }, [], floats({ x: 0 }));
    animator.set('x', 0.25);
    animator.update(0.1);
    animator.set('x', 1);
    animator.update(0.1);
    animator.crossFade('L.Hit', { restart: true });
    const weights = animator
      .inspect()
      .layers[0].playheads.map(({ clips }) => clips.map(({ weight }) => weight));
    expect(weights).toEqual([
      [0.75, 0.25],
      [0, 1],
    ]);
  });

  it('weighs a direct blend by its parameters, normalized if asked', () => {
    const children = [
      { clip: 'Walk', weight: 'a' },
      { clip: 'Run', weight: 'b' },
      { clip: 'Idle', weight: 0.5 },
    ];
    const create = (normalize) =>
      oneLayer({ S: { blend: { children, normalize } } }, [], floats({ a: 1.5, b: -1 }));
    expect([weightsOf(create(false)), weightsOf(create(true))]).toEqual([
      [1.5, 0, 0.5],
      [0.75, 0, 0.25],
    ]);
  });
});

describe('gradient bands', () => {
  const weigher = (method, points) => {
    const blend = { by: ['x', 'y'], method, children: points.map((at) => ({ clip: 'Walk', at })) };
    const animator = oneLayer({ S: { blend } }, [], floats({ x: 0, y: 0 }));
    return (x, y) => (animator.set('x', x), animator.set('y', y), weightsOf(animator));
  };
  const COMPASS = [
    [0, 0],
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
    [0, 2],
  ];

  it.each(['cartesian', 'directional'])('give a child all the weight at its own point: %s', (method) => {
    const weigh = weigher(method, COMPASS);
    COMPASS.forEach(([x, y], i) => expect(weigh(x, y)).toEqual(COMPASS.map((_, j) => Number(i === j))));
  });

  it('differ on a diagonal: the directional kind mixes in no idle at full speed', () => {
    const diagonal = [Math.SQRT1_2, Math.SQRT1_2] as const;
    expect(weigher('directional', COMPASS.slice(0, 5))(...diagonal)).toEqual([0, 0.5, 0.5, 0, 0]);
    expect(weigher('cartesian', COMPASS.slice(0, 5))(...diagonal)).toEqual([
      0.226541, 0.38673, 0.38673, 0, 0,
    ]);
  });

  it.each([
    [COMPASS],
    [
      [
        [0, 0],
        [0, 1],
        [1, 0],
      ],
    ],
    [
      [
        [0, 0],
        [0, 1],
        [0, -2],
      ],
    ],
  ])('never jump round a circle (%#)', (points) => {
    const weigh = weigher('directional', points);
    const circle = Array.from({ length: 721 }, (_, i) =>
      weigh(0.8 * Math.cos((i * Math.PI) / 360), 0.8 * Math.sin((i * Math.PI) / 360)),
    );
    const jumps = circle
      .slice(1)
      .flatMap((weights, i) => weights.map((weight, j) => Math.abs(weight - circle[i][j])));
    expect(Math.max(...jumps)).toBeLessThan(0.05);
  });
});

describe('sync markers', () => {
  const clipMarkers = { Walk: { left: 0.25, right: 0.75 }, Idle: { right: 0, left: 0.75 } };
  const events = [
    { name: 'left', at: 0.25 },
    { name: 'right', at: 0.75 },
  ];
  const create = (states, transitions = []) =>
    logic({ parameters: floats({ x: 0.5 }), layers: [{ name: 'L', states, transitions }], clipMarkers });

  it.each(FRAME_RATES)('align children marker to marker, and interpolate each interval at %f fps', (fps) => {
    const animator = create({ S: { blend: line('x', { clip: 'Walk' }, { clip: 'Idle' }), events } });
    const seen: unknown[] = [];
    for (const { name } of events)
      animator.on(name, ({ time }) => seen.push([round(time), ...placesOf(animator)]));
    play(animator, fps, 2.1);
    // From left to right takes both clips 0.5 s. From right to left takes one 0.5 s, and the other 1.5 s.
    expect(seen).toEqual([
      [0.5, 0.25, 0.75],
      [1, 0.75, 0],
      [2, 0.25, 0.75],
    ]);
  });

  it('swap sides in a mirrored child, and overrule the offset of a reversed one', () => {
    const blend = line(
      'x',
      { clip: 'Walk' },
      { clip: 'Walk', mirror: true },
      { clip: 'Walk', speed: -1, offset: 0.1 },
    );
    const animator = create({ S: { blend } });
    animator.update(0.35);
    expect(placesOf(animator)).toEqual([0.35, 0.85, 0.15]);
  });

  it("start a destination in step with offset: 'sync', by markers where both have them", () => {
    const states = { Walk: { clip: 'Walk' }, Via: {}, Idle: { clip: 'Idle' }, Run: { clip: 'Run' } };
    const animator = create(states, [
      { from: 'Walk', to: 'Via', exitTime: 0.5 },
      { from: 'Via', to: 'Idle', offset: 'sync' },
    ]);
    animator.update(0.5);
    expect(placesOf(animator)).toEqual([0.875]);
    animator.update(0.5);
    animator.crossFade('L.Run', { offset: 'sync' });
    expect(placesOf(animator)).toEqual([0.125]);
  });

  it.each([1, 1 - 1e-12])('keep a one-shot that ends at %f at its end, in step with another', (end) => {
    const once = { clip: 'Walk', loop: false };
    const animator = create({ First: once, Second: once });
    animator.update(end);
    animator.crossFade('L.Second', { offset: 'sync', duration: 0 });
    expect(placesOf(animator)).toEqual([1]);
  });
});

describe('a state with a time parameter', () => {
  const Draw = {
    clip: 'Attack',
    time: 'pull',
    events: step,
    windows: [{ name: 'taut', from: 0.8, to: 0.9 }],
  };
  const create = () =>
    oneLayer({ Draw, Loose: {} }, [{ from: 'Draw', to: 'Loose', exitTime: 1 }], floats({ pull: 0.2 }));

  it('stands where the parameter says, and fires what it passes either way', () => {
    const pull = (value) => (animator) => animator.set('pull', value);
    const inputs = { 1: pull(0.85), 2: pull(0.3), 3: pull(2) };
    const expected = [
      '1 step',
      '1 taut open',
      '2 taut close',
      '2 step',
      '3 step',
      '3 taut open',
      '3 taut close',
      '3 L.Draw>L.Loose',
    ];
    expectTrace(create, 4, inputs, expected, { moves: true });
    const animator = create();
    play(animator, 30, 2.5, { 1: inputs[1], 2: inputs[2] });
    expect([...placesOf(animator), round(animator.state().normalizedTime)]).toEqual([0.3, 0.3]);
  });
});

describe('random clips', () => {
  const controller = defineController({
    layers: [{ name: 'L', states: { S: { clip: { random: ['Idle', 'Walk', 'Run'] } } } }],
    clipEvents: Object.fromEntries(['Idle', 'Walk', 'Run'].map((name) => [name, [{ name, at: 0 }]])),
  });
  const picks = (seed, fps = 1) => {
    const animator = new Animator(null, CLIPS, controller, { seed });
    const lines = record(animator);
    play(animator, fps, 40.1);
    return lines;
  };

  it('are picked at each cycle, each for its own length, and by the seed alone', () => {
    const lines = picks(3).map((each) => each.split(' '));
    expect(new Set(lines.map(([, name]) => name)).size).toBe(3);
    lines
      .slice(1)
      .forEach(([time], i) =>
        expect(+time - +lines[i][0]).toBe(CLIPS.find(({ name }) => name === lines[i][1])!.duration),
      );
    for (const fps of FRAME_RATES) expect(picks(3, fps)).toEqual(picks(3));
    expect(picks(4)).not.toEqual(picks(3));
    expect(() => picks(0.5)).toThrow('The seed must be a whole number');
  });
});
