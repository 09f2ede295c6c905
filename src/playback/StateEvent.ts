import { quote } from '../controller/unknownName.js';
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
    if (typeof at !== 'number' || !(at >= 0 && at <= 1)) {
      throw new RangeError(`A StateEvent's place in the clip is from 0 to 1, not ${quote(at)}.`);
    }
    if (typeof callback !== 'function') {
      throw new TypeError(`A StateEvent calls a function, not ${quote(callback)}.`);
    }
  }
}
