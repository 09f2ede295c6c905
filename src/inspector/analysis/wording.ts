import type { ConditionDefinition, Inspection, TransitionDefinition } from '../../index.js';
import type { Value } from './conditions.js';
import { nameInLayer } from './outlineLayers.js';

export const SIGNS = { '==': '=', '!=': '≠', '<': '<', '<=': '≤', '>': '>', '>=': '≥' };

export function rounded(value: number, decimals = 2): number {
  return Number(value.toFixed(decimals));
}

/** Two decimals, or as many as keep the value on its own side of `limit`. */
export function numberBeside(value: number, limit: number): string {
  for (let decimals = 2; decimals < 10; decimals++) {
    const shown = rounded(value, decimals);
    if (Math.sign(shown - limit) === Math.sign(value - limit)) return String(shown);
  }
  return String(value);
}

export function describeValue(value: Value): string {
  return typeof value === 'number' ? String(rounded(value)) : JSON.stringify(value);
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** `speed > 0.1`, or with the parameter's value, `speed 0.05 > 0.1`. */
export function describeCondition(condition: ConditionDefinition, value?: Value): string {
  if (typeof condition === 'string') return condition;
  const [name, operator, wanted] = condition;
  const test = `${SIGNS[operator]} ${JSON.stringify(wanted)}`;
  if (value === undefined) return `${name} ${test}`;
  const shown = typeof value === 'number' ? numberBeside(value, Number(wanted)) : describeValue(value);
  return `${name} ${shown} ${test}`;
}

/** All that a transition waits for. */
export function describeTerms(
  { when = [], exitTime, during }: TransitionDefinition,
  valueOf?: (name: string) => Value,
): string {
  const terms = when.map((each) =>
    describeCondition(each, typeof each === 'string' ? true : valueOf?.(each[0])),
  );
  if (exitTime !== undefined) terms.push(`exit time ${exitTime}`);
  if (during !== undefined) terms.push(`during ${during}`);
  return terms.join(', ') || 'no condition';
}

export function describeRoute({ from, to }: TransitionDefinition): string {
  return `${from === '*' ? 'any state' : [from].flat().join(', ')} → ${to}`;
}

/** `Move 2.41 ← Idle 40%`: the state, its normalized time and its fade. */
export function describeLayer({ path, playheads, transition }: Inspection['layers'][number]): string {
  const { clips, normalizedTime } = playheads.at(-1)!;
  const time = clips.length > 0 ? ` ${normalizedTime.toFixed(2)}` : '';
  const fade = transition ? ` ← ${nameInLayer(transition.from)} ${percent(transition.progress)}` : '';
  return nameInLayer(path) + time + fade;
}
