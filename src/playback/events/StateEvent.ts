import { checkFraction, checkFunction } from '../../common/validation/checks.js';
import { Field } from '../../common/validation/Field.js';
import type { AnimatorEvent } from './messages.js';

/**
 * Calls a plain function each time a state's playhead reaches a fraction of its clip.
 *
 * ```ts
 * const hit = new StateEvent('Arms.Attack', 0.5, () => playSound('swish'), { name: 'hit' });
 * animator.addEvent(hit);
 * animator.on(hit, () => judge.strike());
 * ```
 *
 * One with a `name` is also heard by `on`. If the controller has an event of that name in that state, the two are one
 * event, at the controller's place: code gives the default, and a designer's file can move it.
 */
export class StateEvent<const Path extends string = string, Data = unknown> {
  readonly name: string | undefined;
  readonly data: Data | undefined;

  constructor(
    readonly path: Path,
    readonly at: number,
    readonly callback: (event: AnimatorEvent<NoInfer<Data>>) => void,
    options: { readonly name?: string; readonly data?: Data } = {},
  ) {
    checkFraction("A StateEvent's place in the clip", path, at);
    checkFunction("A StateEvent's callback", callback);
    const name = new Field(options, "A StateEvent's options").only(['name', 'data']).get('name');
    this.name = name.given ? name.string() : undefined;
    this.data = options.data;
  }
}

/** A `StateEvent` on one animator. */
export interface AddedEvent extends Pick<StateEvent, 'path' | 'at' | 'name' | 'data' | 'callback'> {
  /** Its cue may be firing just as it is removed, so it is marked as well as taken off the list. */
  removed: boolean;
}
