import { findParameter } from './compileParameters.js';
import type { Field } from '../common/validation/Field.js';
import type { Blend, Parameter } from './tables.js';

const MOST_CHILDREN = 64;

export function compileBlend(field: Field, parameters: ReadonlyMap<string, Parameter>): Blend {
  const by = field.only(['by', 'children']).get('by');
  const flat = typeof by.value === 'string';
  const [xParameter, yParameter = -1] = (flat ? [by] : by.row(2, "a parameter's name, or two")).map(
    (name) => findParameter(name, parameters, ['float', 'int']).index,
  );
  const list = field.get('children');
  const children = list.items();
  if (children.length === 0 || children.length > MOST_CHILDREN) {
    list.fail(`Give from 1 to ${MOST_CHILDREN} children.`);
  }
  const x: number[] = [];
  const y: number[] = [];
  for (const child of children) {
    const at = child.only(['clip', 'at']).get('at');
    const [childX, childY = 0] = (flat ? [at] : at.row(2, '[x, y]')).map((each) => each.number());
    if (x.some((other, i) => other === childX && y[i] === childY)) at.fail('Another child has this point.');
    x.push(childX);
    y.push(childY);
  }
  return { xParameter, yParameter, x, y };
}
