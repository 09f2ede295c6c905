import type { BaseAnimator } from '../playback/BaseAnimator.js';
import type { AnimationLink } from './AnimationLink.js';
import { AnimationWatcher } from './AnimationWatcher.js';

/** Nested states, or two machines, may hold one bool. It is cleared when the last of them lets go. */
const activeLinks = new WeakMap<BaseAnimator, AnimationLink[]>();

/** A state's `animation` while the state is active: it sets the parameters on entry, and clears them on exit. */
export class ActiveLink {
  private readonly watcher: AnimationWatcher;
  /** This link and the others that are active on its animator. */
  private readonly siblings: AnimationLink[];

  /** Any input can throw a listener's error, so each goes through `guard`, and none stops the next. */
  constructor(
    private readonly link: AnimationLink,
    private readonly guard: (step: () => void) => void,
  ) {
    const { animator, hold, trigger, state } = link;
    // These calls only check the names, so that a wrong one throws before anything is set.
    if (state !== undefined) animator.attach({ [state]: undefined });
    for (const name of [hold, trigger]) if (name !== undefined) animator.get(name);

    this.watcher = new AnimationWatcher(link);
    this.siblings = activeLinks.get(animator) ?? [];
    this.siblings.push(link);
    activeLinks.set(animator, this.siblings);
    if (hold !== undefined) guard(() => animator.set(hold, true));
    if (trigger !== undefined) guard(() => animator.trigger(trigger));
  }

  get finished(): boolean {
    return this.watcher.finished;
  }

  end(): void {
    const { link, siblings, guard } = this;
    const { animator, hold, trigger } = link;
    this.watcher.stop();
    siblings.splice(siblings.indexOf(link), 1);
    const stillHeld = siblings.some((other) => other.hold === hold);
    if (hold !== undefined && !stillHeld) guard(() => animator.set(hold, false));
    if (trigger !== undefined) guard(() => animator.resetTrigger(trigger));
  }
}
