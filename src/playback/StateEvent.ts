import { checkFraction, checkFunction } from '../common/validation/checks.js';
import type { AnimatorEvent } from './messages.js';

/**
 * Calls a plain function each time a state's playhead reaches a fraction of its clip.
 *
 * ```ts
 * const remove = animator.addEvent(new StateEvent('Arms.Attack', 0.5, () => judge.strike()));
 * ```
 */
export class StateEvent<const Path extends string = string> {
  constructor(
    readonly path: Path,
    readonly at: number,
    readonly callback: (event: AnimatorEvent) => void,
  ) {
    checkFraction("A StateEvent's place in the clip", path, at);
    checkFunction("A StateEvent's callback", callback);
  }
}
