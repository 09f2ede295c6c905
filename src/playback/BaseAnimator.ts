import { tablesOf, toController } from '../controller/defineController.js';
import { Field } from '../controller/Field.js';
import type { Controller, Names } from '../controller/Names.js';
import { quote } from '../controller/unknownName.js';
import { AddedEvents } from './AddedEvents.js';
import type { Listener, Observer } from './Audience.js';
import type { Costume } from './Body.js';
import { carryOver, checkReplacement, counterpart } from './carryOver.js';
import * as checks from './checks.js';
import { hasOpenWindow } from './chooseTransition.js';
import { listClips, type ClipInfo } from './clips.js';
import type { CueEvent } from './cues.js';
import { inspect, stateInfo, type Inspection } from './inspect.js';
import { DEFAULT_FADE_SECONDS } from './Layer.js';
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
  private readonly stage: Stage;
  private readonly stepper: Stepper;
  private readonly firstController: Controller;
  private currentController: Controller;
  private costume: Costume;

  /** @internal */
  protected constructor(controller: Controller, costume: Costume) {
    this.firstController = this.currentController = controller;
    this.costume = costume;
    this.stage = new Stage(new Playback(tablesOf(controller), costume.durations));
    this.stepper = new Stepper(this.stage);
    this.stage.body = costume.body;
    this.stage.poseNow();
  }

  get controller(): Controller<N> {
    return this.currentController as Controller<N>;
  }

  /** The character's clips, under the controller's names: enough to make a logic-only twin. */
  get clips(): readonly ClipInfo[] {
    return listClips(this.costume.clips, this.costume.clipMap);
  }

  /** Seconds played, after `timeScale`. */
  get time(): number {
    return this.stage.playback.time;
  }

  get timeScale(): number {
    return this.stage.playback.timeScale;
  }

  set timeScale(scale: number) {
    checks.checkNotNegative('timeScale', scale);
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
    if (seconds !== Infinity) checks.checkNotNegative('poseInterval', seconds);
    this.stage.poseInterval = seconds;
  }

  /** Plays `delta` seconds, calling each listener at its own instant on the way, and poses the body. */
  update(delta: number): void {
    const { stage, stepper } = this;
    if (stage.disposed) return;
    this.refuseInCallback('update');
    checks.checkNotNegative('delta', delta);
    if (delta * stage.playback.timeScale === Infinity)
      throw new RangeError('delta × timeScale is not finite.');
    stepper.delta = delta;
    stepper.step();
    stage.audience.rethrow();
  }

  /** Whether the controller has a parameter of this name. */
  has(name: string): boolean {
    return this.stage.playback.tables.parameters.has(name);
  }

  /** A parameter's value; for a trigger, whether it is waiting. */
  get<Name extends (keyof N['values'] & string) | N['trigger']>(
    name: Name,
  ): Name extends keyof N['values'] ? N['values'][Name] : boolean;
  get(name: string): unknown {
    const { tables, parameters } = this.stage.playback;
    return parameters.get(checks.findParameter(tables, name));
  }

  set<Name extends keyof N['values'] & string>(name: Name, value: N['values'][Name]): void {
    const parameter = checks.findParameter(this.stage.playback.tables, name);
    checks.checkValue(parameter, value);
    this.stage.setParameter(parameter, value, 'set');
    this.afterInput();
  }

  /** Sets a trigger, which waits until a transition uses it or it expires. Setting it again renews it. */
  trigger(name: N['trigger']): void {
    this.stage.setParameter(checks.findTrigger(this.stage.playback.tables, name), true, 'set');
    this.afterInput();
  }

  resetTrigger(name: N['trigger']): void {
    this.stage.setParameter(checks.findTrigger(this.stage.playback.tables, name), false, 'set');
    this.afterInput();
  }

  /** From 0 to 1. If a parameter drives the layer's weight, this sets that parameter. */
  setLayerWeight(layer: N['layer'], weight: number): void {
    const { tables, layers } = this.stage.playback;
    const found = layers[checks.findLayer(tables, layer)];
    if (typeof weight !== 'number' || !(weight >= 0 && weight <= 1)) {
      throw new RangeError(`The weight of ${quote(layer)} must be from 0 to 1, not ${quote(weight)}.`);
    }
    const driver = this.currentController.layers[found.table.index].weight;
    if (typeof driver === 'string') return this.set(driver, weight as never);
    found.ownWeight = weight;
    this.stage.poseIsStale = true;
  }

  /** The current state of a layer; by default, of the first. */
  state(layer?: N['layer']): StateInfo {
    const { tables, layers } = this.stage.playback;
    return stateInfo(layers[layer === undefined ? 0 : checks.findLayer(tables, layer)]);
  }

  isOpen(window: N['window']): boolean {
    const { tables, layers } = this.stage.playback;
    checks.checkName('window', window, tables.windowNames);
    for (let i = 0; i < layers.length; i++) if (hasOpenWindow(layers[i], window)) return true;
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
    checks.checkName('event', name, this.stage.playback.tables.eventNames);
    return this.stage.audience.listen(name, listener, false);
  }

  once(name: N['event'], listener: Listener): () => void {
    checks.checkName('event', name, this.stage.playback.tables.eventNames);
    return this.stage.audience.listen(name, listener, true);
  }

  off(name: N['event'], listener: Listener): void {
    // An event that a later controller dropped may still have listeners to remove.
    if (!tablesOf(this.firstController).eventNames.has(name)) {
      checks.checkName('event', name, this.stage.playback.tables.eventNames);
    }
    this.stage.audience.stopListening(name, listener);
  }

  /** Adds an event to this animator alone. Returns the undo. */
  addEvent(stateEvent: StateEvent<N['path']>): () => void {
    const { path, at, callback } = stateEvent;
    const node = checks.findNode(this.stage.playback.tables, path);
    if (node !== node.entry) {
      throw new Error(
        `${quote(path)} is a group. Add the event to a state, such as ${quote(node.entry.path)}.`,
      );
    }
    const added = (this.stage.playback.addedEvents ??= new AddedEvents());
    const event: CueEvent = { name: 'StateEvent', at, data: undefined, callback };
    added.add(path, event);
    this.stage.playback.refreshCues();
    return () => {
      event.callback = null;
      added.remove(path, event);
      this.stage.playback.refreshCues();
    };
  }

  /** Adds `enter`, `update` and `exit` hooks to states and groups, by path. Returns the undo. */
  attach(hooksByPath: { readonly [Path in N['path']]?: StateHooks }): () => void {
    const entries = Object.entries<StateHooks | undefined>(hooksByPath);
    for (const [path, hooks] of entries) {
      checks.findNode(this.stage.playback.tables, path);
      if (hooks) checks.checkHooks(hooks, path);
    }
    const undos = entries.flatMap(([path, hooks]) => (hooks ? this.stage.audience.attach(path, hooks) : []));
    return () => undos.forEach((undo) => undo());
  }

  /** Streams every event, transition and parameter change; with `steps`, each update's end too. */
  observe(observer: Observer, options?: { readonly steps?: boolean }): () => void {
    return this.stage.audience.observe(observer, options?.steps ?? false);
  }

  inspect(): Inspection {
    return inspect(this.stage.playback, this.costume.unboundTracks);
  }

  snapshot(): Snapshot {
    return writeSnapshot(this.stage.playback);
  }

  /** Goes back to a snapshot and poses the body, calling no listener. The same deltas then replay exactly. */
  restore(snapshot: Snapshot): void {
    this.refuseInCallback('restore');
    if (this.stage.disposed) return;
    this.stage.playback = readSnapshot(snapshot, this.stage.playback);
    this.stage.poseNow();
  }

  /** Shows a snapshot's pose in place of the live one, which is left as it is. Null ends the preview. */
  preview(snapshot: Snapshot | null): void {
    this.stage.preview = snapshot === null ? null : readSnapshot(snapshot, this.stage.playback);
    this.stage.poseNow();
  }

  /**
   * Swaps in an edited controller, and ends any preview. Parameters, states, normalized times and listeners
   * stay; a layer whose state is gone starts again. It must keep the first controller's parameters, layers
   * and windows. If it is refused, nothing changes.
   */
  setController(edited: Controller): void {
    this.refuseInCallback('setController');
    const { stage, stepper } = this;
    if (stage.disposed) return;
    const controller = toController(edited);
    const tables = tablesOf(controller);
    checkReplacement(tablesOf(this.firstController), tables);
    const costume = this.dress(controller);
    // The old playback must not pose the new body, whose clips are numbered differently.
    stage.body = stage.preview = null;
    stage.playback.layers.forEach(({ current, table }, i) => {
      const state = counterpart(current.state, tables);
      const restart = tables.layers.find(({ name }) => name === table.name)?.initial.path;
      if (state) stepper.closeWindows(i, (open) => !state.windows.some(({ name }) => name === open));
      else stepper.abandon(i, restart ?? table.name);
    });
    const playback = new Playback(tables, costume.durations, stage.playback.addedEvents);
    carryOver(stage.playback, playback);
    stage.playback = playback;
    this.currentController = controller;
    this.wear(costume);
    this.afterInput();
  }

  /** Closes open windows and lets go of the body and the listeners. Later updates do nothing. */
  dispose(): void {
    const { stage } = this;
    if (stage.disposed) return;
    stage.disposed = true;
    for (let i = 0; i < stage.playback.layers.length; i++) this.stepper.closeWindows(i);
    stage.audience.clear();
    stage.body = null;
    this.undress();
    stage.audience.rethrow();
  }

  /** @internal Fits the character to another controller, or throws and leaves all as it was. */
  protected abstract dress(controller: Controller): Costume;

  /** @internal */
  protected abstract undress(): void;

  /** @internal */
  protected get disposed(): boolean {
    return this.stage.disposed;
  }

  /** @internal */
  protected poseNow(): void {
    this.stage.poseNow();
  }

  /** @internal */
  protected wear(costume: Costume): void {
    const { stage } = this;
    this.costume = costume;
    stage.body = costume.body;
    stage.playback.setDurations(costume.durations);
    stage.preview?.setDurations(costume.durations);
    stage.poseNow();
  }

  private go(
    path: string,
    fade: NonNullable<CrossFadeOptions['duration']>,
    offset: number,
    restart: boolean,
    cut: boolean,
  ): void {
    const to = checks.findNode(this.stage.playback.tables, path);
    const durationInCycles = typeof fade === 'object';
    const duration = durationInCycles ? fade.cycles : fade;
    checks.checkNotNegative('The duration', duration);
    checks.checkNotNegative('The starting normalized time', offset);
    if (this.stage.disposed) return;
    this.stepper.command({
      to,
      duration,
      durationInCycles,
      offset,
      restart,
      cut,
      interruptible: true,
      index: null,
    });
    this.stage.audience.rethrow();
  }

  /** An observer of the change may have thrown, or asked for a state. */
  private afterInput(): void {
    if (this.stage.audience.depth > 0) return;
    if (this.stepper.hasCommands) this.stepper.flush();
    this.stage.audience.rethrow();
  }

  private refuseInCallback(method: string): void {
    if (this.stage.audience.depth === 0) return;
    throw new Error(`${method}() cannot be called inside one of the animator's own callbacks.`);
  }
}
