import type { ControllerDefinition } from '../../../index.js';
import { withValue } from '../../analysis/address.js';
import { parameterUses } from '../../analysis/parameterUses.js';
import { checkFreeName, renameKey, uniqueName } from './names.js';

export type Parameter = NonNullable<ControllerDefinition['parameters']>[string];
export type ParameterType = Parameter['type'];

export const PARAMETER_TYPES = ['float', 'int', 'bool', 'trigger', 'string'] as const;

export function parametersOf(
  { parameters = {} }: ControllerDefinition,
  types: readonly ParameterType[] = PARAMETER_TYPES,
): string[] {
  return Object.keys(parameters).filter((name) => types.includes(parameters[name].type));
}

export function addParameter(
  draft: ControllerDefinition,
  wanted: string,
  type: ParameterType,
): { draft: ControllerDefinition; name: string } {
  const name = uniqueName(wanted, parametersOf(draft));
  return { draft: withValue(draft, ['parameters', name], { type }), name };
}

export function renameParameter(draft: ControllerDefinition, from: string, to: string): ControllerDefinition {
  if (from === to) return draft;
  checkFreeName('parameter', to, parametersOf(draft));
  const renamed: ControllerDefinition = { ...draft, parameters: renameKey(draft.parameters!, from, to) };
  const uses = parameterUses(draft).filter(({ name }) => name === from);
  return uses.reduce((result, { address }) => withValue(result, address, to), renamed);
}

/** Moves a parameter to another place in the list. */
export function moveParameter(draft: ControllerDefinition, from: number, to: number): ControllerDefinition {
  const entries = Object.entries(draft.parameters!);
  return {
    ...draft,
    parameters: Object.fromEntries(entries.toSpliced(from, 1).toSpliced(to, 0, entries[from])),
  };
}

/** Keeps the default where the new type can hold it. */
export function withType(parameter: Parameter, type: ParameterType): Parameter {
  const initial = 'default' in parameter ? parameter.default : undefined;
  const fits = type === 'float' ? typeof initial === 'number' : type === 'int' && Number.isInteger(initial);
  return (fits ? { type, default: initial } : { type }) as Parameter;
}
