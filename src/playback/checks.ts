import type { ParameterValue } from '../controller/definition.js';
import type { Node, Parameter, Tables } from '../controller/tables.js';
import { quote, unknownName } from '../controller/unknownName.js';
import type { StateHooks } from './messages.js';

const HOOKS = ['enter', 'update', 'exit'] as const;

export function findParameter({ parameters }: Tables, name: string): Parameter {
  const parameter = parameters.get(name);
  if (!parameter) throw new Error(unknownName('parameter', name, parameters.keys()));
  return parameter;
}

export function findTrigger({ parameters }: Tables, name: string): Parameter {
  const parameter = parameters.get(name);
  if (parameter?.type === 'trigger') return parameter;
  if (parameter)
    throw new TypeError(`${quote(name)} is of type ${parameter.type}, not a trigger. Use set().`);
  const triggers = [...parameters.values()].flatMap((each) => (each.type === 'trigger' ? each.name : []));
  throw new Error(unknownName('trigger', name, triggers));
}

export function findNode({ nodes }: Tables, path: string): Node {
  const node = nodes.get(path);
  if (!node) throw new Error(unknownName('state', path, nodes.keys()));
  return node;
}

export function findLayer({ layers }: Tables, name: string): number {
  for (let i = 0; i < layers.length; i++) if (layers[i].name === name) return i;
  const names = layers.map((layer) => layer.name);
  throw new Error(unknownName('layer', name, names));
}

export function checkName(kind: string, name: string, names: ReadonlySet<string>): void {
  if (!names.has(name)) throw new Error(unknownName(kind, name, names));
}

export function checkValue({ name, type }: Parameter, value: ParameterValue): void {
  if (type === 'trigger')
    throw new TypeError(`${quote(name)} is a trigger. Use trigger() or resetTrigger().`);
  const fits =
    type === 'string'
      ? typeof value === 'string'
      : type === 'bool'
        ? typeof value === 'boolean'
        : typeof value === 'number';
  if (!fits) throw new TypeError(`The ${type} parameter ${quote(name)} cannot be ${quote(value)}.`);
  if (type === 'float' ? !Number.isFinite(value) : type === 'int' && !Number.isInteger(value)) {
    const wanted = type === 'int' ? 'whole' : 'finite';
    throw new RangeError(`The ${type} parameter ${quote(name)} must be a ${wanted} number, not ${value}.`);
  }
}

export function checkHooks(hooks: StateHooks, path: string): void {
  const given = HOOKS.filter((hook) => hook in hooks);
  const [stray] = Object.keys(hooks);
  // An instance of a class may have any other members beside its hooks.
  if (given.length === 0 && stray !== undefined) throw new Error(unknownName('hook', stray, HOOKS));
  for (const hook of given) {
    if (hooks[hook] !== undefined) checkFunction(hooks[hook], `The ${hook} hook of ${quote(path)}`);
  }
}

export function checkFunction(value: unknown, what: string): void {
  if (typeof value !== 'function') throw new TypeError(`${what} must be a function, not ${quote(value)}.`);
}

export function checkNotNegative(what: string, value: number): void {
  if (Number.isFinite(value) && value >= 0) return;
  throw new RangeError(`${what} must be a finite number of 0 or more, not ${quote(value)}.`);
}
