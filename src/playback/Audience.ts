import { quote } from '../controller/unknownName.js';
import { checkFunction } from './checks.js';
import { Guard } from './Guard.js';
import type { AnimatorEvent, AnimatorMessage, StateHooks } from './messages.js';
import { Subscribers } from './Subscribers.js';

export type Listener = (event: AnimatorEvent) => void;
export type Observer = (message: AnimatorMessage) => void;

/** All who listen to one animator. */
export class Audience extends Guard {
  // Each is made on first use, since a crowd has thousands of animators that mostly have none.
  private listeners: Map<string, Subscribers<{ listener: Listener; once: boolean }>> | null = null;
  private hooks: Map<string, Subscribers<StateHooks>> | null = null;
  private observers: Subscribers<{ observer: Observer; steps: boolean }> | null = null;

  get observed(): boolean {
    return this.observers !== null && this.observers.size > 0;
  }

  get hooked(): boolean {
    return this.hooks !== null;
  }

  listen(name: string, listener: Listener, once: boolean): () => void {
    checkFunction(listener, `The listener for ${quote(name)}`);
    return subscribersOf((this.listeners ??= new Map()), name).add({ listener, once });
  }

  stopListening(name: string, listener: Listener): void {
    this.listeners?.get(name)?.removeWhere((entry) => entry.listener === listener);
  }

  attach(path: string, hooks: StateHooks): () => void {
    return subscribersOf((this.hooks ??= new Map()), path).add(hooks);
  }

  observe(observer: Observer, steps: boolean): () => void {
    checkFunction(observer, 'The observer');
    return (this.observers ??= new Subscribers()).add({ observer, steps });
  }

  hears(name: string): boolean {
    return this.observed || (this.listeners?.get(name)?.size ?? 0) > 0;
  }

  hooksOf(path: string): Subscribers<StateHooks> | null {
    const hooks = this.hooks?.get(path);
    return hooks && hooks.size > 0 ? hooks : null;
  }

  /** Tells the observers, and then a `StateEvent`'s own callback or else the name's listeners. */
  fire(event: AnimatorEvent, callback?: Listener): void {
    const listeners = callback ? undefined : this.listeners?.get(event.name);
    if (this.observed) this.tell({ type: 'event', ...event });
    if (callback) this.call(() => callback(event));
    listeners?.forEach((entry) => {
      if (entry.once) listeners.removeWhere((other) => other === entry);
      this.call(() => entry.listener(event));
    });
  }

  tell(message: AnimatorMessage): void {
    this.observers?.forEach(({ observer, steps }) => {
      if (steps || message.type !== 'step') this.call(() => observer(message));
    });
  }

  clear(): void {
    this.listeners = this.hooks = this.observers = null;
  }
}

function subscribersOf<T>(byName: Map<string, Subscribers<T>>, name: string): Subscribers<T> {
  if (!byName.has(name)) byName.set(name, new Subscribers());
  return byName.get(name)!;
}
