import { tablesOf } from '../controller/defineController.js';
import { Field } from '../common/validation/Field.js';
import type { Controller, Names } from '../controller/Names.js';
import type { Tables } from '../controller/tables.js';
import { quote } from '../common/validation/messages.js';
import type { Listener, Observer } from './Audience.js';
import type { Costume } from './Body.js';
import {
  checkFraction,
  checkFunction,
  checkName,
  checkNotNegative,
  find,
} from '../common/validation/checks.js';
import { checkHooks, checkValue } from './checks.js';
import { hasOpenWindow } from './chooseTransition.js';
import type { AddedEvent } from './cues.js';
import { inspect, stateInfo, type Inspection } from './inspect.js';
import { DEFAULT_FADE_SECONDS, type Layer } from './Layer.js';
import type { StateHooks, StateInfo } from './messages.js';
import { Playback } from './Playback.js';
import { readSnapshot, writeSnapshot, type Snapshot } from './snapshot.js';
import { Stage } from './Stage.js';
import type { StateEvent } from './StateEvent.js';
import { Stepper } from './Stepper.js';

export interface CrossFadeOptions {
  /** Seconds (default 0.2), or cycles of the state that it leaves. */
  readonly duration?: number | { readonly cycles: number };
  /** The starting normalized time. */
  readonly offset?: number;
  /** Start the state again if it is the current one. */
  readonly restart?: boolean;
}

/**
 * All that an `Animator` and a crowd's member share: everything but the body. Written with no type argument,
 * it stands for an animator of any controller.
 */
export abstract class BaseAnimator<N extends Names = any> {
  // The crowd and the tools reach these and the other internal members.
  /** @internal */
  readonly stage: Stage;
  /** @internal */
  readonly stepper: Stepper;
  /** @internal */
  costume: Costume;

  /** @internal */
  protected constructor(costume: Costume) {
    this.costume = costume;
    this.stage = new Stage(new Playback(tablesOf(costume.controller), costume.durations));
    this.stepper = new Stepper(this.stage);
    this.wear(costume);
  }

  get controller(): Controller<N> {
    return this.costume.controller as Controller<N>;
  }

  /** Seconds played, after `timeScale`. */
  get time(): number {
    return this.stage.playback.time;
  }

  get timeScale(): number {
    return this.stage.playback.timeScale;
  }

  set timeScale(scale: number) {
    checkNotNegative('timeScale', scale);
    this.stage.playback.timeScale = scale;
  }

  /** While true, updates only hold the pose. Unlike with a `timeScale` of 0, inputs wait as well. */
  get paused(): boolean {
    return this.stepper.paused;
  }

  set paused(paused: boolean) {
    this.stepper.paused = paused;
  }

  /** Least seconds between poses, for a far character; Infinity turns posing off. Events stay exact. */
  get poseInterval(): number {
    return this.stage.poseInterval;
  }

  set poseInterval(seconds: number) {
    if (seconds !== Infinity) checkNotNegative('poseInterval', seconds);
    this.stage.poseInterval = seconds;
  }

  /** Plays `delta` seconds, calling each listener at its own instant on the way, and poses the body. */
  update(delta: number): void {
    const { stage, stepper } = this;
    if (stage.disposed) return;
    this.stage.audience.refuse('update');
    checkNotNegative('delta', delta);
    if (delta * stage.playback.timeScale === Infinity) checkNotNegative('delta × timeScale', Infinity);
    stepper.delta = delta;
    stepper.step();
    stage.audience.rethrow();
  }

  /** Whether the controller has a parameter of this name. */
  has(name: string): boolean {
    return this.tables.parameters.has(name);
  }

  /** A parameter's value; for a trigger, whether it is waiting. */
  get<Name extends (keyof N['values'] & string) | N['trigger']>(
    name: Name,
  ): Name extends keyof N['values'] ? N['values'][Name] : boolean;
  get(name: string): unknown {
    return this.stage.playback.parameters.get(find('parameter', name, this.tables.parameters));
  }

  set<Name extends keyof N['values'] & string>(name: Name, value: N['values'][Name]): void {
    const parameter = find('parameter', name, this.tables.parameters);
    checkValue(parameter, value);
    this.stage.setParameter(parameter, value, 'set');
    this.afterInput();
  }

  /** Sets a trigger, which waits until a transition uses it or it expires. Setting it again renews it. */
  trigger(name: N['trigger']): void {
    this.setTrigger(name, true);
  }

  resetTrigger(name: N['trigger']): void {
    this.setTrigger(name, false);
  }

  /** From 0 to 1. If a parameter drives the layer's weight, this sets that parameter. */
  setLayerWeight(layer: N['layer'], weight: number): void {
    const found = this.findLayer(layer);
    checkFraction('The weight', layer, weight);
    const driver = this.controller.layers[found.table.index].weight;
    if (typeof driver === 'string') return this.set(driver, weight as never);
    found.ownWeight = weight;
    this.stage.poseIsStale = true;
  }

  /** The current state of a layer; by default, of the first. */
  state(layer?: N['layer']): StateInfo {
    return stateInfo(layer === undefined ? this.stage.playback.layers[0] : this.findLayer(layer));
  }

  isOpen(window: N['window']): boolean {
    checkName('window', window, this.tables.windowNames);
    for (const layer of this.stage.playback.layers) if (hasOpenWindow(layer, window)) return true;
    return false;
  }

  /** Fades to a state or group now. Without `restart`, does nothing if the layer is in it already. */
  crossFade(path: N['path'], options: CrossFadeOptions = {}): void {
    new Field(options, "crossFade's options").only(['duration', 'offset', 'restart']);
    const { duration = DEFAULT_FADE_SECONDS, offset = 0, restart = false } = options;
    this.go(path, duration, offset, restart, false);
  }

  /** Cuts to a state or group now, restarting it if it is current. */
  play(path: N['path'], normalizedTime = 0): void {
    this.go(path, 0, normalizedTime, true, true);
  }

  /** Listens to a named event or window. Returns the undo. */
  on(name: N['event'], listener: Listener): () => void {
    checkName('event', name, this.tables.eventNames);
    return this.stage.audience.listen(name, listener, false);
  }

  once(name: N['event'], listener: Listener): () => void {
    checkName('event', name, this.tables.eventNames);
    return this.stage.audience.listen(name, listener, true);
  }

  off(name: N['event'], listener: Listener): void {
    const listeners = this.stage.audience.listeners.get(name);
    // An event that a later controller dropped may still have listeners to remove.
    if (!listeners) checkName('event', name, this.tables.eventNames);
    listeners?.visit((entry) => entry.listener === listener && listeners.delete(entry));
  }

  /** Adds an event to this animator alone. Returns the undo. */
  addEvent(stateEvent: StateEvent<N['path']>): () => void {
    const { path, at, callback } = stateEvent;
    const node = find('state', path, this.tables.nodes);
    if (node !== node.entry) {
      throw new Error(`${quote(path)} is a group. Give a state, such as ${quote(node.entry.path)}.`);
    }
    const { stage } = this;
    const event: AddedEvent = { name: 'StateEvent', path, at, callback };
    stage.playback.setAddedEvents([...stage.playback.addedEvents, event]);
    return () => {
      event.callback = null;
      stage.playback.setAddedEvents(stage.playback.addedEvents.filter((other) => other !== event));
    };
  }

  /** Adds `enter`, `update` and `exit` hooks to states and groups, by path. Returns the undo. */
  attach(hooksByPath: { readonly [Path in N['path']]?: StateHooks }): () => void {
    const entries = Object.entries<StateHooks | undefined>(hooksByPath);
    for (const [path, hooks] of entries) {
      find('state', path, this.tables.nodes);
      if (hooks) checkHooks(hooks, path);
    }
    const undos = entries.flatMap(([path, hooks]) => (hooks ? this.stage.audience.attach(path, hooks) : []));
    return () => undos.forEach((undo) => undo());
  }

  /** Streams every event, transition and parameter change; with `steps`, each update's end too. */
  observe(observer: Observer, options?: { readonly steps?: boolean }): () => void {
    checkFunction('The observer', observer);
    return this.stage.audience.observers.subscribe({ observer, steps: options?.steps });
  }

  inspect(): Inspection {
    return inspect(this.stage.playback, this.costume.unboundTracks);
  }

  snapshot(): Snapshot {
    return writeSnapshot(this.stage.playback);
  }

  /** Goes back to a snapshot and poses the body, calling no listener. The same deltas then replay exactly. */
  restore(snapshot: Snapshot): void {
    this.stage.audience.refuse('restore');
    if (this.stage.disposed) return;
    this.stage.playback = readSnapshot(snapshot, this.stage.playback);
    this.stage.poseNow();
  }

  /** Closes open windows and lets go of the body and the listeners. Later updates do nothing. */
  dispose(): void {
    const { stage } = this;
    if (stage.disposed) return;
    stage.disposed = true;
    for (const layer of stage.playback.layers) this.stepper.switcher.announcer.closeAllWindows(layer);
    stage.audience.clear();
    stage.body = null;
    this.undress();
    stage.audience.rethrow();
  }

  /** @internal Fits the character to another controller, or throws and leaves all as it was. */
  abstract dress(controller: Controller): Costume;

  /** @internal */
  protected abstract undress(): void;

  /** @internal */
  wear(costume: Costume): void {
    const { stage } = this;
    this.costume = costume;
    stage.body = costume.body;
    stage.playback.setDurations(costume.durations);
    stage.preview?.setDurations(costume.durations);
    stage.poseNow();
  }

  private get tables(): Tables {
    return this.stage.playback.tables;
  }

  private findLayer(name: string): Layer {
    return this.stage.playback.layers[find('layer', name, this.tables.layerIndices)];
  }

  private setTrigger(name: string, value: boolean): void {
    const { triggers } = this.tables;
    if (this.has(name) && !triggers.has(name))
      throw new TypeError(`${quote(name)} is not a trigger. Use set().`);
    this.stage.setParameter(find('trigger', name, triggers), value, 'set');
    this.afterInput();
  }

  private go(
    path: string,
    fade: NonNullable<CrossFadeOptions['duration']>,
    offset: number,
    restart: boolean,
    cut: boolean,
  ): void {
    const to = find('state', path, this.tables.nodes);
    const durationInCycles = typeof fade === 'object';
    const duration = durationInCycles ? fade.cycles : fade;
    checkNotNegative('The duration', duration);
    checkNotNegative('The starting time', offset);
    if (this.stage.disposed) return;
    this.stepper.switcher.commands.push({
      to,
      duration,
      durationInCycles,
      offset,
      restart,
      cut,
      interruptible: true,
      index: null,
    });
    this.afterInput();
  }

  /** @internal Carries out the commands that wait, and throws what a listener threw. */
  afterInput(): void {
    this.stepper.flush();
    this.stage.audience.rethrow();
  }
}
