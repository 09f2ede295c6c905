import { checkFunction } from '../common/validation/checks.js';
import type { ParameterValue } from '../controller/definition.js';
import type { Parameter } from '../controller/tables.js';
import { mustBe, quote, unknownName } from '../common/validation/messages.js';
import type { StateHooks } from './events/messages.js';

const HOOKS = ['enter', 'update', 'exit'] as const;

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
