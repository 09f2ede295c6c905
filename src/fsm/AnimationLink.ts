import type { BaseAnimator } from '../playback/BaseAnimator.js';

/** Ties a gameplay state to an animator. */
export interface AnimationLink {
  /** The names below are checked against its controller when the state is entered. */
  readonly animator: BaseAnimator;
  /** A bool that is true while the state is active. */
  readonly hold?: string;
  /** A trigger that is pulled on entry, and withdrawn on exit if it was not used. */
  readonly trigger?: string;
  /** The path of the state's own animation. Default: the first state that the animator enters next. */
  readonly state?: string;
}

/** A link while its state is active. */
export class ActiveLink {
  /** Known once the animator has entered it, so that an earlier visit's end is not mistaken for this one's. */
  private own: { layer: string; path: string } | null = null;
  private left = false;
  private readonly stopObserving: () => void;

  constructor(private readonly link: AnimationLink) {
    const { animator, hold, trigger, state } = link;
    if (state !== undefined) animator.attach({ [state]: undefined });
    if (hold !== undefined) animator.set(hold, true);
    if (trigger !== undefined) animator.trigger(trigger);
    if (state !== undefined && trigger === undefined) {
      // With nothing to restart it, an animation that is already under way is this state's.
      const [layer] = state.split('.');
      if (isWithin(animator.state(layer).path, state)) this.own = { layer, path: state };
    }
    this.stopObserving = animator.observe((message) => {
      if (message.type === 'transition') this.follow(message.layer, message.from, message.to);
    });
  }

  /** Whether the state's own animation has played to its end, or has been left. */
  get finished(): boolean {
    return this.own !== null && (this.left || this.link.animator.state(this.own.layer).finished);
  }

  end(): void {
    const { animator, hold, trigger } = this.link;
    this.stopObserving();
    if (hold !== undefined) animator.set(hold, false);
    if (trigger !== undefined) animator.resetTrigger(trigger);
  }

  private follow(layer: string, from: string | null, to: string): void {
    const { own } = this;
    const { state, animator } = this.link;
    if (own) {
      if (layer === own.layer) this.left = !isWithin(to, own.path);
    } else if (state !== undefined) {
      if (isWithin(to, state)) this.own = { layer, path: state };
    } else if (from !== null && !animator.state(layer).finished) {
      // A state that is finished on entry is a junction on the way.
      this.own = { layer, path: to };
    }
  }
}

function isWithin(path: string, stateOrGroup: string): boolean {
  return path === stateOrGroup || path.startsWith(`${stateOrGroup}.`);
}
