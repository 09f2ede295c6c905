import { quote } from '../common/validation/messages.js';
import { checkFunction } from '../common/validation/checks.js';
import { Guard } from '../common/callbacks/Guard.js';
import type { AnimatorEvent, AnimatorMessage, StateHooks } from './messages.js';
import { Subscribers } from '../common/callbacks/Subscribers.js';

export type Listener = (event: AnimatorEvent) => void;
export type Observer = (message: AnimatorMessage) => void;

/** All who listen to one animator. */
export class Audience extends Guard {
  /** By event name. */
  readonly listeners = new Map<string, Subscribers<{ listener: Listener; once: boolean }>>();
  /** By path. */
  readonly hooks = new Map<string, Subscribers<{ hooks: StateHooks }>>();
  readonly observers = new Subscribers<{ observer: Observer; steps?: boolean }>();

  get observed(): boolean {
    return this.observers.size > 0;
  }

  listen(name: string, listener: Listener, once: boolean): () => void {
    checkFunction(`The listener for ${quote(name)}`, listener);
    return subscribe(this.listeners, name, { listener, once });
  }

  attach(path: string, hooks: StateHooks): () => void {
    return subscribe(this.hooks, path, { hooks });
  }

  hears(name: string): boolean {
    return this.observed || !!this.listeners.get(name)?.size;
  }

  /** Tells the observers, and then a `StateEvent`'s own callback or else the name's listeners. */
  fire(event: AnimatorEvent, callback?: Listener): void {
    const listeners = this.listeners.get(event.name);
    if (this.observed) this.tell({ type: 'event', ...event });
    if (callback) return this.call(() => callback(event));
    listeners?.visit((entry) => {
      if (entry.once) listeners.delete(entry);
      this.call(() => entry.listener(event));
    });
  }

  tell(message: AnimatorMessage): void {
    this.observers.visit(({ observer, steps }) => {
      if (steps || message.type !== 'step') this.call(() => observer(message));
    });
  }

  clear(): void {
    for (const each of [this.listeners, this.hooks, this.observers]) each.clear();
  }
}

function subscribe<T extends object>(byName: Map<string, Subscribers<T>>, name: string, item: T): () => void {
  if (!byName.has(name)) byName.set(name, new Subscribers());
  return byName.get(name)!.subscribe(item);
}
