import { CORE } from '../playback/AnimatorCore.js';
import type { BaseAnimator } from '../playback/BaseAnimator.js';

/** By kind. States and groups go by their full paths. */
export type UsedNameLists = Record<
  'parameters' | 'layers' | 'states' | 'events' | 'windows' | 'curves',
  string[]
>;

/** The names that code has passed to this animator so far, and so would miss in another controller. */
export function listUsedNames(animator: BaseAnimator): UsedNameLists {
  const { byKind } = animator[CORE].usedNames;
  const list = (kind: keyof UsedNameLists): string[] => [...(byKind[kind] ?? [])];
  return {
    parameters: list('parameters'),
    layers: list('layers'),
    states: list('states'),
    events: list('events'),
    windows: list('windows'),
    curves: list('curves'),
  };
}

/** Makes the inspector's own calls on an animator, which must not count as the app's use of a name. */
export function withoutUsingNames<Result>(animator: BaseAnimator, calls: () => Result): Result {
  return animator[CORE].usedNames.ignoring(calls);
}
