import type { Controller, TransitionDefinition } from '../../index.js';
import { comparisonsOf, holds, type Comparison, type Value } from './conditions.js';

type Candidates = ReadonlyMap<string, readonly Value[]>;

/** The search is exponential at worst. Past this many steps it answers yes, so no false warning is shown. */
const MAX_STEPS = 2000;

/** Whether some values of the parameters meet a transition's conditions, and those of none of its rivals. */
export function canHoldAlone(
  transition: TransitionDefinition,
  rivals: readonly TransitionDefinition[],
  parameters: Controller['parameters'],
): boolean {
  const own = comparisonsOf(transition);
  const others = rivals.map(comparisonsOf).sort((a, b) => a.length - b.length);
  let candidates: Candidates | null = candidatesFor([own, ...others].flat(), parameters);
  for (const comparison of own) candidates &&= narrow(candidates, comparison, true);

  let steps = 0;
  const canFailFrom = (rival: number, left: Candidates | null): boolean => {
    if (!left) return false;
    if (rival === others.length || ++steps > MAX_STEPS) return true;
    return others[rival].some((comparison) => canFailFrom(rival + 1, narrow(left, comparison, false)));
  };
  return canFailFrom(0, candidates);
}

function narrow(candidates: Candidates, comparison: Comparison, outcome: boolean): Candidates | null {
  const [name] = comparison;
  const values = candidates.get(name)!.filter((value) => holds(comparison, value) === outcome);
  return values.length > 0 ? new Map(candidates).set(name, values) : null;
}

/** For each parameter, a value from every range that these comparisons can tell apart. */
function candidatesFor(comparisons: readonly Comparison[], parameters: Controller['parameters']): Candidates {
  const named = new Map<string, Value[]>();
  for (const [name, , value] of comparisons) named.set(name, [...(named.get(name) ?? []), value]);
  return new Map([...named].map(([name, values]) => [name, valuesAround(values, parameters[name].type)]));
}

function valuesAround(values: readonly Value[], type: string): Value[] {
  if (type === 'bool' || type === 'trigger') return [true, false];
  if (type === 'string') return [...values, `${values.join('')} and more`];
  const limits = values.map(Number).sort((a, b) => a - b);
  if (type === 'int') return limits.flatMap((limit) => [-1, 0, 1].map((step) => Math.floor(limit) + step));
  return [-Infinity, ...limits.flatMap((limit, i) => [limit, (limit + (limits[i + 1] ?? Infinity)) / 2])];
}
