import { mustBe, quote } from '../common/validation/messages.js';
import type { AnimationLink } from './AnimationLink.js';

/** What a state's hooks can ask of their machine. */
export interface Machine<Name extends string = string> {
  readonly current: Name;
  readonly timeInState: number;
  readonly animationFinished: boolean;
  change(name: Name): void;
}

/** A plain object or a class instance. Every member is optional. */
export interface State<Context, Name extends string = string> {
  enter?(context: Context, machine: Machine<Name>): void;
  update?(context: Context, seconds: number, machine: Machine<Name>): void;
  fixedUpdate?(context: Context, seconds: number, machine: Machine<Name>): void;
  exit?(context: Context, machine: Machine<Name>): void;
  /** Tried in order before each `update` and `fixedUpdate`; the first that holds wins. */
  readonly transitions?: readonly {
    readonly to: Name;
    when(context: Context, machine: Machine<Name>): boolean;
  }[];
  /** Seconds of simulated time between its ticks. Transitions and `update` then run only on a tick. */
  readonly interval?: number;
  readonly animation?: AnimationLink;
}

/** What a machine's `observe` streams. */
export interface MachineMessage<Name extends string = string> {
  readonly type: 'transition';
  /** Null when the machine starts. */
  readonly from: Name | null;
  readonly to: Name;
  /** The machine's `time`. */
  readonly time: number;
}

export function checkState(name: string, state: Pick<State<unknown>, 'interval'>): void {
  if (typeof state !== 'object' || state === null) {
    throw new TypeError(mustBe(`The state ${quote(name)}`, 'an object', state));
  }
  const { interval } = state;
  if (interval !== undefined && !(interval > 0 && interval < Infinity)) {
    throw new RangeError(mustBe(`The interval of ${quote(name)}`, 'a finite number over 0', interval));
  }
}
