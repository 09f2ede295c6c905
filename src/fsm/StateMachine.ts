import { mustBe, quote } from '../common/validation/messages.js';
import { checkFunction, checkName, checkNotNegative } from '../common/validation/checks.js';
import { Guard } from '../common/callbacks/Guard.js';
import { NANOSECOND } from '../playback/Span.js';
import { Subscribers } from '../common/callbacks/Subscribers.js';
import { ActiveLink } from './AnimationLink.js';
import type { MachineMessage, State } from './State.js';

/** Changes in a row, or ticks in one update, beyond which something is surely running away. */
const MOST_CHANGES = 1000;
const MOST_TICKS = 100_000;

/** Another machine can be a state, whatever its own context and names. */
type Member<Context, Name extends string> = State<Context, Name> | Pick<StateMachine<unknown>, 'asState'>;

/**
 * Decides what a thing does; an animator decides how that looks. The first state is the default.
 *
 * ```ts
 * const guard = new StateMachine({ distance: 9 }, {
 *   Watch: { interval: 0.2, transitions: [{ to: 'Chase', when: ({ distance }) => distance < 5 }] },
 *   Chase: { update(context, seconds) { context.distance -= 3 * seconds; } },
 * });
 * guard.update(delta);
 * ```
 */
export class StateMachine<Context, Name extends string = string> {
  /** While true, `update` and `fixedUpdate` do nothing. */
  paused = false;
  private readonly states = new Map<Name, State<Context, Name>>();
  private readonly observers = new Subscribers<{ observer: (message: MachineMessage<Name>) => void }>();
  private readonly guard = new Guard();
  private readonly waiting: Name[] = [];
  private name: Name;
  private started = false;
  private outer: StateMachine<unknown> | null = null;
  private link: ActiveLink | null = null;
  private seconds = 0;
  private enteredAt = 0;
  private sinceTick = 0;
  /** Time is counted in `update`; a machine that has only ever had `fixedUpdate` counts it there. */
  private hasHadUpdate = false;

  constructor(
    readonly context: Context,
    states: { readonly [Key in Name]: Member<NoInfer<Context>, NoInfer<Name>> },
  ) {
    for (const name of Object.keys(states) as Name[]) this.add(name, states[name]);
    if (this.states.size === 0) throw new Error('Give at least one state.');
    [this.name] = this.states.keys();
  }

  get current(): Name {
    return this.name;
  }

  /** Simulated seconds. */
  get time(): number {
    return this.seconds;
  }

  get timeInState(): number {
    return this.seconds - this.enteredAt;
  }

  /** Whether the current state's linked animation has played to its end, or has been left. */
  get animationFinished(): boolean {
    return this.link?.finished ?? false;
  }

  update(seconds: number): void {
    if (!this.begin('update', seconds)) return;
    // The fixed steps before the first update were part of this same frame.
    const counted = this.hasHadUpdate ? 0 : Math.min(this.seconds, seconds);
    this.hasHadUpdate = true;
    if (!this.state.interval) this.tryTransitions();
    const sinceLastTick = this.pass(seconds - counted) + counted;
    if (!this.state.interval && !this.halted) this.tick('update', sinceLastTick);
    this.guard.rethrow();
  }

  /** For physics: call it at your fixed step. */
  fixedUpdate(seconds: number): void {
    if (!this.begin('fixedUpdate', seconds)) return;
    if (!this.state.interval) this.tryTransitions();
    if (!this.hasHadUpdate) this.pass(seconds);
    this.tick('fixedUpdate', seconds);
    this.guard.rethrow();
  }

  /** Forces a state, and starts it again if it is current. Called in a hook, it waits until that returns. */
  change(name: Name): void {
    checkName('state', name, this.states);
    this.waiting.push(name);
    this.flush();
    this.guard.rethrow();
  }

  /** Exits the current state and lets go of its animator. The next update starts from the first state. */
  stop(): void {
    this.guard.refuse('stop');
    this.leave();
    this.waiting.length = 0;
    this.outer = null;
    [this.name] = this.states.keys();
    this.guard.rethrow();
  }

  has(name: string): boolean {
    return this.states.has(name as Name);
  }

  get(name: Name): State<Context, Name> | undefined {
    return this.states.get(name);
  }

  /** To add a name that the constructor did not have, give the machine's `Name` type as `string`. */
  add(name: Name, member: Member<Context, Name>): void {
    const state =
      member instanceof StateMachine ? member.asState<Context, Name>() : (member as State<Context, Name>);
    if (this.states.has(name)) throw new Error(`Another state is named ${quote(name)}.`);
    if (typeof state !== 'object' || state === null) {
      throw new TypeError(mustBe(`The state ${quote(name)}`, 'an object', state));
    }
    const { interval } = state;
    if (interval !== undefined && !(interval > 0 && interval < Infinity)) {
      throw new RangeError(mustBe(`The interval of ${quote(name)}`, 'a finite number over 0', interval));
    }
    this.states.set(name, state);
  }

  remove(name: Name): void {
    checkName('state', name, this.states);
    if (name === this.name || this.waiting.includes(name)) {
      throw new Error(`${quote(name)} is the current state, or the next.`);
    }
    this.states.delete(name);
  }

  /** Streams every change of state. Returns the undo. */
  observe(observer: (message: MachineMessage<Name>) => void): () => void {
    checkFunction('The observer', observer);
    return this.observers.subscribe({ observer });
  }

  /** The machine as a state of another, with transitions out of it. Each entry starts at its first state. */
  asState<Outer, OuterName extends string>(
    extras: Pick<State<Outer, OuterName>, 'transitions' | 'interval' | 'animation'> = {},
  ): State<Outer, OuterName> {
    return {
      ...extras,
      enter: (_, outer) => {
        this.stop();
        this.outer = outer instanceof StateMachine ? outer : null;
        this.change(this.name);
      },
      update: (_, seconds) => this.update(seconds),
      fixedUpdate: (_, seconds) => this.fixedUpdate(seconds),
      exit: () => this.stop(),
    };
  }

  private get state(): State<Context, Name> {
    return this.states.get(this.name)!;
  }

  private begin(method: string, seconds: number): boolean {
    this.guard.refuse(method);
    checkNotNegative('seconds', seconds);
    if (this.paused) return false;
    if (!this.started) this.waiting.push(this.name);
    this.flush();
    return true;
  }

  /** It was paused, or its outer machine is about to leave it. */
  private get halted(): boolean {
    return this.paused || !!this.outer?.waiting.length;
  }

  /** Passes time, with ticks at whole intervals after entry. Returns what was left after the last tick. */
  private pass(seconds: number): number {
    let left = seconds;
    for (let ticks = 0, { interval } = this.state; interval; { interval } = this.state) {
      const wait = Math.max(interval - this.sinceTick, 0);
      if (wait > left + NANOSECOND) break;
      if (++ticks > MOST_TICKS) this.guard.report(new Error(`The update stopped after ${MOST_TICKS} ticks.`));
      if (ticks > MOST_TICKS || this.halted) return 0;
      left = Math.max(left - wait, 0);
      this.seconds += wait;
      this.sinceTick = 0;
      if (!this.tryTransitions()) this.tick('update', interval);
    }
    this.seconds += left;
    this.sinceTick += left;
    return left;
  }

  private tick(hook: 'update' | 'fixedUpdate', seconds: number): void {
    const { state } = this;
    this.guard.call(() => state[hook]?.(this.context, seconds, this));
    this.flush();
  }

  /** Returns whether the state changed. */
  private tryTransitions(): boolean {
    const { transitions } = this.state;
    if (!transitions) return false;
    this.guard.call(() => {
      const taken = transitions.find((transition) => transition.when(this.context, this));
      if (taken) this.change(taken.to);
    });
    const changes = this.waiting.length > 0;
    this.flush();
    return changes;
  }

  private flush(): void {
    for (let changes = 0; this.waiting.length > 0 && this.guard.depth === 0; changes++) {
      if (changes === MOST_CHANGES) {
        const [next] = this.waiting.splice(0);
        const pair = `${quote(this.name)} and ${quote(next)}`;
        return this.guard.report(new Error(`The hooks of ${pair} keep changing state.`));
      }
      const from = this.started ? this.name : null;
      this.leave();
      this.enter(this.waiting.shift()!, from);
    }
  }

  private leave(): void {
    const { state, link, guard } = this;
    if (!this.started) return;
    this.started = false;
    guard.call(() => state.exit?.(this.context, this));
    guard.call(() => link?.end());
    this.link = null;
  }

  private enter(to: Name, from: Name | null): void {
    this.name = to;
    this.started = true;
    this.enteredAt = this.seconds;
    this.sinceTick = 0;
    const { state, guard } = this;
    const message = { type: 'transition', from, to, time: this.seconds } as const;
    this.observers.visit(({ observer }) => guard.call(() => observer(message)));
    guard.call(() => (this.link = state.animation ? new ActiveLink(state.animation) : null));
    guard.call(() => state.enter?.(this.context, this));
  }
}
