import type { LayerDefinition, StateDefinition, TransitionDefinition } from '../controller/definition.js';
import type { AnimatorMessage, TransitionMessage } from '../playback/events/messages.js';
import type { AnimationLink } from './AnimationLink.js';

interface Visit {
  readonly layer: string;
  readonly path: string;
  /** The animator's time on entry. */
  readonly time: number;
}

/** Finds the animator's state that a link leads to, and tells when that is over. */
export class AnimationWatcher {
  readonly stop: () => void;
  /** Set once the animator has entered the state, so that an earlier visit's end is not taken for this one's. */
  private visit: Visit | null;
  private left = false;
  /** The trigger expired or was withdrawn before a transition used it, so there is nothing to wait for. */
  private missed = false;

  constructor(private readonly link: AnimationLink) {
    // With no trigger to restart it, an animation that is already under way is this state's.
    this.visit = link.trigger === undefined ? this.findCurrentVisit() : null;
    this.stop = link.animator.observe((message) => this.hear(message));
  }

  /** Whether the animation has played to its end, or has been left. */
  get finished(): boolean {
    return this.visit ? this.left || this.link.animator.state(this.visit.layer).finished : this.missed;
  }

  private findCurrentVisit(): Visit | null {
    const { animator, state, hold } = this.link;
    for (const { name: layer, transitions = [] } of animator.controller.layers) {
      const heldInto = transitions.filter(
        (each) => hold !== undefined && animator.get(hold) && this.asksFor(each),
      );
      const candidates = state === undefined ? heldInto.map(({ to }) => `${layer}.${to}`) : [state];
      const path = candidates.find((each) => isWithin(animator.state(layer).path, each));
      if (path !== undefined) return { layer, path, time: animator.time };
    }
    return null;
  }

  private hear(message: AnimatorMessage): void {
    if (message.type === 'transition') this.follow(message);
    if (message.type === 'parameter' && message.name === this.link.trigger) {
      this.missed = !message.value && message.cause !== 'used';
    }
  }

  private follow(message: TransitionMessage): void {
    const { visit } = this;
    const { state } = this.link;
    const { layer, to, time } = message;
    if (!visit) {
      const arrives = state === undefined ? this.asksFor(this.transitionOf(message)) : isWithin(to, state);
      if (arrives) this.visit = { layer, path: state ?? to, time };
    } else if (layer === visit.layer && !this.left) {
      if (state === undefined && this.passesJunction(visit, message)) this.visit = { layer, path: to, time };
      else this.left = !isWithin(to, visit.path);
    }
  }

  /** A junction has no motion and is left at once. A pose, or a state that waits for an exit time, is played. */
  private passesJunction(visit: Visit, message: TransitionMessage): boolean {
    const { clip, blend, length } = findState(this.layerNamed(visit.layer), visit.path);
    const isEmpty = clip === undefined && blend === undefined && !length;
    return isEmpty && message.time === visit.time && this.transitionOf(message)?.exitTime === undefined;
  }

  /** Whether the transition needs this link's trigger, or needs its bool to be true. */
  private asksFor(transition: TransitionDefinition | undefined): boolean {
    const { trigger, hold } = this.link;
    if (!transition || transition.muted) return false;
    return !!transition.when?.some((condition) => {
      if (typeof condition === 'string') return condition === trigger || condition === hold;
      const [name, operator, value] = condition;
      return name === hold && value === (operator === '==');
    });
  }

  private transitionOf({ layer, index }: TransitionMessage): TransitionDefinition | undefined {
    return index === null ? undefined : this.layerNamed(layer).transitions![index];
  }

  private layerNamed(layer: string): LayerDefinition {
    return this.link.animator.controller.layers.find(({ name }) => name === layer)!;
  }
}

function findState({ states }: LayerDefinition, path: string): StateDefinition {
  const [, ...names] = path.split('.');
  return names.reduce<StateDefinition>((group, name) => group.states?.[name] ?? {}, { states });
}

function isWithin(path: string, stateOrGroup: string): boolean {
  return path === stateOrGroup || path.startsWith(`${stateOrGroup}.`);
}
