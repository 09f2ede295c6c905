import type { ParameterValue } from '../controller/definition.js';
import type { Parameter } from '../controller/tables.js';
import { mustBe, quote, unknownName } from '../controller/unknownName.js';
import type { StateHooks } from './messages.js';

const HOOKS = ['enter', 'update', 'exit'] as const;

/** Looks a name up, or offers the nearest valid one. */
export function find<Found>(kind: string, name: string, known: ReadonlyMap<string, Found>): Found {
  checkName(kind, name, known);
  return known.get(name)!;
}

export function checkName(
  kind: string,
  name: string,
  known: ReadonlySet<string> | ReadonlyMap<string, unknown>,
): void {
  if (!known.has(name)) throw new Error(unknownName(kind, name, known.keys()));
}

export function checkValue({ name, type, initial }: Parameter, value: ParameterValue): void {
  if (type === 'trigger') throw new TypeError(`${quote(name)} is a trigger. Use trigger().`);
  const kind = typeof initial;
  if (typeof value !== kind) throw new TypeError(mustBe(`The parameter ${quote(name)}`, `a ${kind}`, value));
  if (type === 'float' ? !Number.isFinite(value) : type === 'int' && !Number.isInteger(value)) {
    const wanted = type === 'int' ? 'a whole number' : 'a finite number';
    throw new RangeError(mustBe(`The parameter ${quote(name)}`, wanted, value));
  }
}

export function checkHooks(hooks: StateHooks, path: string): void {
  const given = HOOKS.filter((hook) => hook in hooks);
  const [stray] = Object.keys(hooks);
  // An instance of a class may have any other members beside its hooks.
  if (given.length === 0 && stray !== undefined) throw new Error(unknownName('hook', stray, HOOKS));
  for (const hook of given) {
    if (hooks[hook] !== undefined) checkFunction(`The ${hook} hook of ${quote(path)}`, hooks[hook]);
  }
}

export function checkFunction(what: string, value: unknown): void {
  if (typeof value !== 'function') throw new TypeError(mustBe(what, 'a function', value));
}

export function checkNotNegative(what: string, value: number): void {
  if (Number.isFinite(value) && value >= 0) return;
  throw new RangeError(mustBe(what, 'a finite number of 0 or more', value));
}

/** The owner's name is quoted only on failure, since this may run every frame. */
export function checkFraction(what: string, owner: string, value: number): void {
  if (Number.isFinite(value) && value >= 0 && value <= 1) return;
  throw new RangeError(mustBe(`${what} of ${quote(owner)}`, 'a number from 0 to 1', value));
}
