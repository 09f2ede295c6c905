import { describe, expect, it } from 'vitest';
import { StateMachine, type State } from 'three-animator';
import { FRAME_RATES, logic, oneLayer, play, round } from '../support/trace.js';

class Logged implements State<string[]> {
  constructor(readonly name: string) {}
  enter(log) {
    log.push(`enter ${this.name}`);
  }
  update(log, seconds) {
    log.push(`update ${this.name} ${seconds}`);
  }
  fixedUpdate(log, seconds) {
    log.push(`fixed ${this.name} ${seconds}`);
  }
  exit(log) {
    log.push(`exit ${this.name}`);
  }
}

const logged = (name, more = {}) => Object.assign(new Logged(name), more);
const machineOf = (states, log: string[] = []) => new StateMachine<string[], string>(log, states);

describe('StateMachine', () => {
  it('starts in the first state, and takes the first transition that holds', () => {
    const when = (log) => log.length > 1;
    const transitions = [
      { to: 'C', when: () => false },
      { to: 'B', when },
      { to: 'C', when },
    ];
    const machine = machineOf({ A: logged('A', { transitions }), B: logged('B'), C: logged('C') });
    const messages: object[] = [];
    machine.observe((message) => messages.push(message));
    machine.update(1);
    machine.fixedUpdate(0.5);
    expect(machine.context).toEqual(['enter A', 'update A 1', 'exit A', 'enter B', 'fixed B 0.5']);
    expect(messages).toEqual([
      { type: 'transition', from: null, to: 'A', time: 0 },
      { type: 'transition', from: 'A', to: 'B', time: 1 },
    ]);
  });

  it('makes a change in a hook wait until that hook returns', () => {
    const enter = (log, self) => [self.change('B'), log.push(`still ${self.current}`)];
    const machine = machineOf({ A: logged('A', { enter }), B: logged('B') });
    machine.update(1);
    expect(machine.context).toEqual(['still A', 'exit A', 'enter B', 'update B 1']);
  });

  it.each(FRAME_RATES)('ticks at its own interval at %f fps', (fps) => {
    const ticks: number[][] = [];
    const update = (_, seconds) => ticks.push([round(machine.time), seconds]);
    const transitions = [{ to: 'Slow', when: () => ticks.length === 3 }];
    const machine = machineOf({
      Think: { interval: 0.2, update, transitions },
      Slow: { interval: 0.5, update },
    });
    play(machine, fps, 2);
    expect(ticks).toEqual([
      [0.2, 0.2],
      [0.4, 0.2],
      [0.6, 0.2],
      [1.3, 0.5],
      [1.8, 0.5],
    ]);
    expect(machine.timeInState).toBeCloseTo(1.2);
  });

  it('adds, finds and removes states while running, but not the current one', () => {
    const machine = machineOf({ A: {} });
    const late = logged('Late');
    machine.update(1);
    machine.add('Late', late);
    machine.change('Late');
    machine.remove('A');
    expect([machine.has('A'), machine.get('Late')]).toEqual([false, late]);
    expect(() => machine.remove('Late')).toThrow(/"Late" is the current state/);
    expect(() => machine.add('Late', {})).toThrow(/Another state is named "Late"/);
    expect(() => machine.change('Lat')).toThrow('Unknown state "Lat". Did you mean "Late"?');
  });

  it('can be a state of another, starting afresh each time', () => {
    const log: string[] = [];
    const inner = machineOf({ X: logged('X'), Y: logged('Y') }, log);
    const outer = machineOf({ Inner: inner, B: {} }, log);
    outer.update(1);
    inner.change('Y');
    outer.change('B');
    outer.change('Inner');
    expect(log).toEqual(['enter X', 'update X 1', 'exit X', 'enter Y', 'exit Y', 'enter X']);
    const leaving = machineOf({
      Inner: inner.asState({ transitions: [{ to: 'B', when: () => true }] }),
      B: {},
    });
    leaving.update(1);
    expect([leaving.current, log.at(-1)]).toEqual(['B', 'exit X']);
  });

  it('counts each frame once, and ticks, with fixed steps alone or before the update', () => {
    const fixedOnly = machineOf({
      A: { interval: 0.2, transitions: [{ to: 'B', when: () => true }] },
      B: {},
    });
    const both = machineOf({ A: {} });
    for (let i = 0; i < 5; i++) for (const machine of [fixedOnly, both]) machine.fixedUpdate(0.05);
    both.update(0.25);
    expect([fixedOnly.current, round(fixedOnly.timeInState), both.time]).toEqual(['B', 0.05, 0.25]);
  });

  it('stops ticking when one of its hooks changes the outer machine', () => {
    const log: string[] = [];
    const inner = machineOf({
      Think: { interval: 0.1, update: () => [log.push('tick'), outer.change('B')] },
    });
    const outer = machineOf({ Inner: inner, B: logged('B') }, log);
    outer.update(0.5);
    outer.stop();
    expect(log).toEqual(['tick', 'enter B', 'update B 0.4', 'exit B']);
  });

  it("does not take another layer's move for its own animation, nor wait for a trigger that expired", () => {
    const states = { Idle: { clip: 'Idle' }, Attack: { clip: 'Attack', loop: false } };
    const animator = logic({
      parameters: { attack: { type: 'trigger', expiresAfter: 0.1 } },
      layers: [
        { name: 'Base', states: { A: {}, B: { clip: 'Walk' } }, transitions: [{ from: 'A', to: 'B' }] },
        { name: 'Arms', states, transitions: [{ from: 'Idle', to: 'Attack', when: ['attack'] }] },
      ],
    });
    const machine = machineOf({ Swing: { animation: { animator, trigger: 'attack' } } });
    const finishedAfter = (seconds) => (animator.update(seconds), machine.animationFinished);
    machine.change('Swing');
    expect([0.5, 0.5].map(finishedAfter)).toEqual([false, true]);
    machine.change('Swing');
    expect([0.05, 0.05].map(finishedAfter)).toEqual([false, true]);
  });

  it('does nothing while paused', () => {
    const machine = machineOf({ A: logged('A') });
    machine.paused = true;
    machine.update(1);
    machine.fixedUpdate(1);
    expect([machine.context, machine.time]).toEqual([[], 0]);
  });

  it('finishes a change whose hook throws, and stops hooks that never settle', () => {
    const exit = () => {
      throw new Error('fault');
    };
    const bounce = (to) => ({ enter: (_, self) => self.change(to) });
    const machine = machineOf({ A: { exit }, B: logged('B'), C: bounce('D'), D: bounce('C') });
    machine.update(0);
    expect(() => machine.change('B')).toThrow('fault');
    expect(machine.context).toEqual(['enter B']);
    expect(() => machine.change('C')).toThrow(/keep changing state/);
    expect(() => machine.update(-1)).toThrow(RangeError);
  });

  it.each([undefined, 'L.Attack'])(
    'drives an animator, and knows when its own animation (%s) ends',
    (state) => {
      const animator = oneLayer(
        { Idle: { clip: 'Idle' }, Pick: {}, Attack: { clip: 'Attack', loop: false } },
        [
          { from: '*', to: 'Pick', when: ['attack'] },
          { from: 'Pick', to: 'Attack' },
        ],
        { attack: { type: 'trigger' }, busy: { type: 'bool' } },
      );
      const transitions = [{ to: 'Idle', when: (_, self) => self.animationFinished }];
      const machine = machineOf({
        Idle: {},
        Swing: { animation: { animator, trigger: 'attack', hold: 'busy', state }, transitions },
      });
      // The second swing starts with the first one's last frame still showing.
      for (let swing = 0; swing < 2; swing++) {
        machine.change('Swing');
        const held = Array.from({ length: 5 }, () => {
          machine.update(0.25);
          animator.update(0.25);
          return animator.get('busy');
        });
        expect(held).toEqual([true, true, true, true, false]);
      }
    },
  );
});
