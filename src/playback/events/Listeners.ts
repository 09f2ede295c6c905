import { Guard } from '../../common/callbacks/Guard.js';
import { Subscribers } from '../../common/callbacks/Subscribers.js';
import { checkFunction } from '../../common/validation/checks.js';
import { quote } from '../../common/validation/messages.js';
import type { AnimatorEvent, AnimatorMessage, StateHooks } from './messages.js';
import type { AddedEvent } from './StateEvent.js';

export type Listener<Data = unknown> = (event: AnimatorEvent<Data>) => void;
export type Observer = (message: AnimatorMessage) => void;

/** All who listen to one animator. As a `Guard`, it keeps one that throws from stopping the others. */
export class Listeners extends Guard {
  readonly byEventName = new Map<string, Subscribers<{ listener: Listener; once: boolean }>>();
  readonly hooksByPath = new Map<string, Subscribers<{ hooks: StateHooks }>>();
  readonly observers = new Subscribers<{ observer: Observer; steps?: boolean }>();
  /** While an event is being delivered, what has to wait until every listener has heard it. */
  private waiting: (() => void)[] | null = null;

  get observed(): boolean {
    return this.observers.size > 0;
  }

  listen(name: string, listener: Listener, once: boolean): () => void {
    checkFunction(`The listener for ${quote(name)}`, listener);
    return subscribe(this.byEventName, name, { listener, once });
  }

  attach(path: string, hooks: StateHooks): () => void {
    return subscribe(this.hooksByPath, path, { hooks });
  }

  hears(name: string): boolean {
    return this.observed || !!this.byEventName.get(name)?.size;
  }

  /** Tells the observers, then the `StateEvent`s that it stands for, and then, if it is named, the name's listeners. */
  fire(event: AnimatorEvent, added: readonly AddedEvent[] = [], isNamed = true): void {
    const listeners = isNamed ? this.byEventName.get(event.name) : undefined;
    const waiting: (() => void)[] = (this.waiting = []);
    if (this.observed) this.tell({ type: 'event', ...event });
    for (const stateEvent of added) {
      const { callback, removed } = stateEvent;
      if (!removed) this.call(() => callback(event));
    }
    listeners?.visit((entry) => {
      if (entry.once) listeners.delete(entry);
      this.call(() => entry.listener(event));
    });
    this.waiting = null;
    for (const action of waiting) action();
  }

  /** Runs an action that fires events. Inside another event it waits, so that no listener hears the two out of order. */
  afterThisEvent(action: () => void): void {
    if (this.waiting) this.waiting.push(action);
    else action();
  }

  tell(message: AnimatorMessage): void {
    this.observers.visit(({ observer, steps }) => {
      if (steps || message.type !== 'step') this.call(() => observer(message));
    });
  }

  clear(): void {
    for (const each of [this.byEventName, this.hooksByPath, this.observers]) each.clear();
  }
}

function subscribe<T extends object>(byName: Map<string, Subscribers<T>>, name: string, item: T): () => void {
  if (!byName.has(name)) byName.set(name, new Subscribers());
  return byName.get(name)!.subscribe(item);
}
