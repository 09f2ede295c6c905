import { OPERATORS, type ParameterValue } from './definition.js';
import type { Field } from '../common/validation/Field.js';
import type { Amount, Condition, Parameter } from './tables.js';
import { quote } from '../common/validation/messages.js';

type Parameters = ReadonlyMap<string, Parameter>;
type Type = Parameter['type'];

const TYPES = ['float', 'int', 'bool', 'string', 'trigger'] as const;

export function compileParameters(field: Field): Parameters {
  return new Map(field.optionalEntries().map(([name, each], i) => [name, compileParameter(each, name, i)]));
}

function compileParameter(field: Field, name: string, index: number): Parameter {
  const type = field
    .only(['type', 'default', 'expiresAfter', 'damp'])
    .get('type')
    .oneOf('parameter type', TYPES);
  const [initial, expiry, damp] = [field.get('default'), field.get('expiresAfter'), field.get('damp')];
  if (type === 'trigger' && initial.given) initial.fail('A trigger has no default.');
  if (type !== 'trigger' && expiry.given) expiry.fail('Only a trigger expires.');
  if (type !== 'float' && damp.given) damp.fail('Only a float is damped.');
  const blank = type === 'string' ? '' : type === 'float' || type === 'int' ? 0 : false;
  return {
    index,
    name,
    type,
    initial: initial.given ? readValue(initial, type) : blank,
    expiresAfter: expiry.given ? expiry.number(0) : Infinity,
    damp: damp.number(0, Infinity, 0),
  };
}

export function readValue(field: Field, type: Type): ParameterValue {
  if (type === 'string') return field.string();
  if (type === 'bool' || type === 'trigger') return field.boolean();
  if (type === 'int' && !Number.isInteger(field.value)) field.expected('a whole number');
  return field.number();
}

export function findParameter(field: Field, parameters: Parameters, types: readonly Type[]): Parameter {
  const parameter = field.among('parameter', parameters);
  if (types.includes(parameter.type)) return parameter;
  return field.fail(
    `${quote(parameter.name)} is of type ${parameter.type}; this takes ${types.join(' or ')}.`,
  );
}

/** Reads a number in a range, or a float parameter's name. */
export function compileAmount(
  field: Field,
  parameters: Parameters,
  fallback: number,
  [min, max] = [0, 1],
): Amount {
  if (typeof field.value !== 'string') return { fixed: field.number(min, max, fallback), parameter: -1 };
  return { fixed: 0, parameter: findParameter(field, parameters, ['float']).index };
}

export function compileCondition(field: Field, parameters: Parameters): Condition {
  if (typeof field.value === 'string') {
    return { parameter: findParameter(field, parameters, ['trigger', 'bool']), operator: '==', value: true };
  }
  const [name, operator, value] = field.row(3, "a trigger's or bool's name, or [name, operator, value]");
  const parameter = findParameter(name, parameters, ['float', 'int', 'bool', 'string']);
  const numeric = parameter.type === 'float' || parameter.type === 'int';
  return {
    parameter,
    operator: numeric
      ? operator.oneOf('operator', OPERATORS)
      : operator.oneOf(`${parameter.type} operator`, ['==', '!=']),
    value: readValue(value, numeric ? 'float' : parameter.type),
  };
}
