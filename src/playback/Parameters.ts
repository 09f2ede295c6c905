import type { ParameterValue } from '../controller/definition.js';
import type { Condition, Parameter, Tables } from '../controller/tables.js';
import { NANOSECOND, type Span } from './Span.js';

/** One animator's parameter values. */
export class Parameters {
  /** By parameter index. A bool or a trigger is 0 or 1. */
  readonly numbers: number[] = [];
  /** Seconds until each trigger expires; Infinity unless it is waiting. */
  readonly lifetimes: number[] = [];
  /** Counts changes, so that what is derived from the values knows when it is stale. */
  version = 0;
  private readonly strings: string[] = [];
  private readonly expiring: readonly Parameter[];

  constructor(tables: Tables) {
    this.expiring = tables.expiringTriggers;
    for (const parameter of tables.parameters.values()) {
      this.numbers.push(NaN);
      this.lifetimes.push(Infinity);
      this.set(parameter, parameter.initial);
    }
  }

  get({ index, type, initial }: Parameter): ParameterValue {
    if (type === 'string') return this.strings[index];
    return typeof initial === 'boolean' ? this.numbers[index] === 1 : this.numbers[index];
  }

  /** Seconds left for a waiting trigger that expires; otherwise null. */
  expiresIn({ index }: Parameter): number | null {
    return this.lifetimes[index] < Infinity ? this.lifetimes[index] : null;
  }

  /** Returns whether the value changed. Setting a trigger renews it either way. */
  set(parameter: Parameter, value: ParameterValue): boolean {
    const { index } = parameter;
    if (typeof value === 'string') {
      if (this.strings[index] === value) return false;
      this.strings[index] = value;
    } else {
      this.lifetimes[index] = value === true ? parameter.expiresAfter : Infinity;
      if (this.numbers[index] === +value) return false;
      this.numbers[index] = +value;
    }
    // Wraps while it is still a small integer.
    this.version = (this.version + 1) & 0x3fffffff;
    return true;
  }

  holds({ parameter, operator, value }: Condition): boolean {
    if (typeof value === 'string') return (this.strings[parameter.index] === value) === (operator === '==');
    const actual = this.numbers[parameter.index];
    const wanted = +value;
    if (operator === '==') return actual === wanted;
    if (operator === '!=') return actual !== wanted;
    if (operator === '<') return actual < wanted;
    if (operator === '<=') return actual <= wanted;
    return operator === '>' ? actual > wanted : actual >= wanted;
  }

  /** Shortens the span to end where a trigger expires. */
  limit(span: Span): void {
    for (const { index } of this.expiring) span.seconds = Math.min(span.seconds, this.lifetimes[index]);
  }

  advance(span: Span): void {
    for (const { index } of this.expiring) this.lifetimes[index] -= span.seconds;
  }

  /** A trigger that is still set though its time is up. */
  expired(): Parameter | null {
    for (const trigger of this.expiring) if (this.lifetimes[trigger.index] <= NANOSECOND) return trigger;
    return null;
  }
}
