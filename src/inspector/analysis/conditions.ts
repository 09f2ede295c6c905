import type { ConditionDefinition, Inspection, TransitionDefinition } from '../../index.js';

export type Value = Inspection['parameters'][number]['value'];
export type Comparison = Exclude<ConditionDefinition, string>;

/** A transition's conditions, with a bare name spelt out as `[name, '==', true]`. */
export function comparisonsOf({ when = [] }: TransitionDefinition): Comparison[] {
  return when.map((condition) => (typeof condition === 'string' ? [condition, '==', true] : condition));
}

export function holds([, operator, wanted]: Comparison, value: Value): boolean {
  switch (operator) {
    case '==':
      return value === wanted;
    case '!=':
      return value !== wanted;
    case '<':
      return value < wanted;
    case '<=':
      return value <= wanted;
    case '>':
      return value > wanted;
    case '>=':
      return value >= wanted;
  }
}
