import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { StateMachine } from 'three-animator';
import { FRAME_RATES, play, round } from '../support/trace.js';

const NAMES = ['A', 'B', 'C'];
const name = fc.constantFrom(...NAMES);
const sometimes = (arbitrary) => fc.option(arbitrary, { freq: 2 });

/** What a hook does. Each deed happens on every nth call only, so that hooks cannot change state for ever. */
const deed = sometimes(
  fc.record({
    kind: fc.constantFrom('own', 'top', 'throw'),
    to: name,
    every: fc.integer({ min: 2, max: 4 }),
  }),
);
const leafState = fc.record({
  interval: fc.constantFrom(0.1, 0.25, 0.3, 0.7),
  enter: deed,
  update: deed,
  exit: deed,
  way: sometimes(fc.record({ to: name, after: fc.constantFrom(0.15, 0.45, 1.05) })),
});
const threeOf = (arbitrary) => fc.tuple(arbitrary, arbitrary, arbitrary);
const machineState = fc.record({
  states: threeOf(leafState),
  way: sometimes(fc.record({ to: name, afterTicks: fc.integer({ min: 1, max: 5 }) })),
});
const scenario = fc.record({
  states: threeOf(fc.oneof(leafState, machineState)),
  /** Changes from outside any hook, as a collision would make. */
  changes: fc.array(fc.record({ time: fc.constantFrom(0.37, 1.21, 2.03), inner: fc.boolean(), to: name })),
});

/** Puts a machine inside `depth` others that do nothing. */
function wrap(machine, depth) {
  return depth === 0 ? machine : wrap(new StateMachine({}, { Only: machine }), depth - 1);
}

/** Plays a scenario, with idle machines above the top one and between it and its inner ones. */
function trace({ states, changes }, { fps = 60, above = 0, between = 0, method = 'update' }) {
  const lines: string[] = [];
  const inners = {};
  let ticks = 0;
  let deeds = 0;

  function hook(label, act) {
    let calls = 0;
    return (...args) => {
      const machine = args.at(-1);
      lines.push(`${round(top.time)} ${label} after ${round(machine.timeInState)}`);
      if (label.startsWith('update')) ticks++;
      if (!act || ++calls % act.every !== 0 || ++deeds > 50) return;
      if (act.kind === 'throw') throw new Error('fault');
      (act.kind === 'top' ? top : machine).change(act.to);
    };
  }
  function toLeaf({ interval, enter, update, exit, way }, path) {
    return {
      interval,
      enter: hook(`enter ${path}`, enter),
      update: hook(`update ${path}`, update),
      exit: hook(`exit ${path}`, exit),
      transitions: way ? [{ to: way.to, when: (_, machine) => machine.timeInState > way.after }] : [],
    };
  }
  function toNested({ states, way }, path) {
    inners[path] = toMachine(states, `${path}.`);
    const when = () => ticks >= way.afterTicks && ((ticks = 0), true);
    return wrap(inners[path], between).asState({ transitions: way ? [{ to: way.to, when }] : [] });
  }
  function toMachine(list, prefix) {
    const members = list.map((state, i) => [
      NAMES[i],
      (state.states ? toNested : toLeaf)(state, prefix + NAMES[i]),
    ]);
    return new StateMachine<object, string>({}, Object.fromEntries(members));
  }
  function tolerate(call) {
    try {
      call();
    } catch (error) {
      expect((error as Error).message).toBe('fault');
    }
  }

  // The count starts again with each state of the top machine, so its ways out open only on a tick.
  const top = toMachine(states, '');
  top.observe(() => (ticks = 0));
  const root = wrap(top, above);
  const inputs = Object.fromEntries(
    changes.map(({ time, inner, to }) => [
      time,
      () => tolerate(() => ((inner && inners[top.current]) || top).change(to)),
    ]),
  );
  play({ update: (seconds) => tolerate(() => root[method](seconds)) }, fps, 3, inputs);
  tolerate(() => root.stop());
  return lines;
}

const forAnyScenario = (check) => fc.assert(fc.property(scenario, check), { numRuns: 150 });

describe('random machines', () => {
  it('run the same hooks at the same times at any frame rate, in either kind of update', () =>
    forAnyScenario((each) => {
      const expected = trace(each, {});
      for (const fps of [0.5, 7, 144]) expect(trace(each, { fps })).toEqual(expected);
      expect(trace(each, { fps: 50, method: 'fixedUpdate' })).toEqual(expected);
    }));

  it('run the same hooks at the same times at any depth', () =>
    forAnyScenario((each) => {
      const expected = trace(each, { fps: 7 });
      expect(trace(each, { fps: 7, above: 2 })).toEqual(expected);
      expect(trace(each, { fps: 1, above: 1, between: 3 })).toEqual(expected);
    }));

  it('leave each state once before they enter the next', () =>
    forAnyScenario((each) => {
      const moves = trace(each, { between: 1 }).flatMap((line) => /(enter|exit) \S+/.exec(line)?.[0] ?? []);
      const entered = moves.filter((move) => move.startsWith('enter'));
      expect(moves).toEqual(entered.flatMap((move) => [move, move.replace('enter', 'exit')]));
    }));
});

describe('a nested machine', () => {
  it.each([0, 1, 3])('is left from its own hook after a change from outside, %i levels down', (depth) => {
    const log: string[] = [];
    const Dying = { enter: () => [outer.change('Over'), log.push('entered')], exit: () => log.push('left') };
    const inner = new StateMachine({}, { Alive: {}, Dying });
    const outer = new StateMachine({}, { Play: wrap(inner, depth), Over: {} });
    outer.update(0);
    inner.change('Dying');
    expect([outer.current, log]).toEqual(['Over', ['entered', 'left']]);
  });

  it.each(FRAME_RATES)('hands the rest of the frame to the state that follows it, at %f fps', (fps) => {
    const inner = new StateMachine({}, { Think: { interval: 0.3, update: () => outer.change('Next') } });
    const outer = new StateMachine({}, { Inner: wrap(inner, 1), Next: {} });
    play(outer, fps, 2);
    expect([round(inner.time), round(outer.timeInState)]).toEqual([0.3, 1.7]);
  });

  it('gets its time tick by tick under an interval, and none while it is paused', () => {
    const [slow, paused] = [new StateMachine({}, { A: {} }), new StateMachine({}, { A: {} })];
    const outer = new StateMachine({}, { Slow: slow.asState({ interval: 0.5 }), Paused: paused });
    for (let i = 0; i < 6; i++) {
      outer.fixedUpdate(0.125);
      outer.update(0.125);
    }
    outer.change('Paused');
    paused.paused = true;
    outer.update(1);
    expect([slow.time, paused.time, outer.time]).toEqual([0.5, 0, 1.75]);
  });

  it("runs an update that the caller has put in place of the machine's own", () => {
    const inner = new StateMachine({}, { A: {} });
    const Fast = { ...inner.asState(), update: (_, seconds) => inner.update(2 * seconds) };
    new StateMachine({}, { Fast }).update(1);
    expect(inner.time).toBe(2);
  });
});
