import type { BaseAnimator } from '../playback/BaseAnimator.js';
import type { TransitionMessage } from '../playback/messages.js';

/** Ties a gameplay state to an animator. */
export interface AnimationLink {
  /** The names below are checked against its controller when the state is entered. */
  readonly animator: BaseAnimator;
  /** A bool that is true while the state is active. */
  readonly hold?: string;
  /** A trigger that is pulled on entry, and withdrawn on exit if it was not used. */
  readonly trigger?: string;
  /** The path of the state's own animation. Default: the one that `trigger` or `hold` leads to. */
  readonly state?: string;
}

/** A link while its state is active. */
export class ActiveLink {
  /** Known once the animator has entered it, so that an earlier visit's end is not mistaken for this one's. */
  private own: { layer: string; path: string } | null = null;
  private left = false;
  private missed = false;
  /** The layer that answered the trigger or the bool. */
  private answering: string | null = null;
  private readonly stopObserving: () => void;

  constructor(private readonly link: AnimationLink) {
    const { animator, hold, trigger, state } = link;
    // Attaching no hooks only checks the path.
    if (state !== undefined) animator.attach({ [state]: undefined });
    if (hold !== undefined) animator.set(hold, true);
    if (trigger !== undefined) animator.trigger(trigger);
    if (state !== undefined && trigger === undefined) {
      // With nothing to restart it, an animation that is already under way is this state's.
      const [layer] = state.split('.');
      if (isWithin(animator.state(layer).path, state)) this.own = { layer, path: state };
    }
    this.stopObserving = animator.observe((message) => {
      if (message.type === 'transition') this.follow(message);
      // A trigger that expired unused has no animation to wait for.
      else if (message.type === 'parameter' && message.name === trigger)
        this.missed = message.cause === 'expired';
    });
  }

  /** Whether the state's own animation has played to its end, or has been left. */
  get finished(): boolean {
    return this.own ? this.left || this.link.animator.state(this.own.layer).finished : this.missed;
  }

  end(): void {
    const { animator, hold, trigger } = this.link;
    this.stopObserving();
    if (hold !== undefined) animator.set(hold, false);
    if (trigger !== undefined) animator.resetTrigger(trigger);
  }

  private follow({ layer, to, index }: TransitionMessage): void {
    const { own } = this;
    const { state, animator } = this.link;
    if (own) {
      if (layer === own.layer) this.left = !isWithin(to, own.path);
    } else if (state !== undefined) {
      if (isWithin(to, state)) this.own = { layer, path: state };
    } else {
      if (index !== null && this.answers(layer, index)) this.answering ??= layer;
      // A state that is finished on entry is a junction on the way.
      if (layer === this.answering && !animator.state(layer).finished) this.own = { layer, path: to };
    }
  }

  private answers(layer: string, index: number): boolean {
    const { animator, trigger, hold } = this.link;
    const { when = [] } = animator.controller.layers.find(({ name }) => name === layer)!.transitions![index];
    return when.some((condition) =>
      [trigger, hold].includes(typeof condition === 'string' ? condition : condition[0]),
    );
  }
}

function isWithin(path: string, stateOrGroup: string): boolean {
  return path === stateOrGroup || path.startsWith(`${stateOrGroup}.`);
}
