import { nearestName } from './nearestName.js';

const MAX_QUOTED_LENGTH = 80;
/** With no near name to offer, a list this short is given whole. */
const MAX_LISTED_NAMES = 8;

/** The words of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a value from outside in a message, cut short if it is long. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value);
}

/** Words a refusal: "delta must be a finite number of 0 or more, not -1." */
export function mustBe(what: string, wanted: string, value: unknown): string {
  return `${what} must be ${wanted}, not ${quote(value)}.`;
}

/** Words the error for a wrong name. It offers a valid name that is near, or else lists a few. */
export function unknownName(kind: string, name: unknown, validNames: Iterable<string>): string {
  return `Unknown ${kind} ${quote(name)}. ${advise(String(name), [...new Set(validNames)])}`;
}

function advise(name: string, validNames: readonly string[]): string {
  if (validNames.length === 0) return 'There are none.';
  const nearest = nearestName(name, validNames);
  if (nearest !== undefined) return `Did you mean ${quote(nearest)}?`;
  return `Known: ${quoteNames(validNames, MAX_LISTED_NAMES)}.`;
}

/** Quotes the first `max` names, and counts the rest. */
export function quoteNames(names: readonly string[], max: number): string {
  const listed = names.slice(0, max).map(quote).join(', ');
  return names.length > max ? `${listed} and ${names.length - max} more` : listed;
}
