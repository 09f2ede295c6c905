import type { Node, State, Transition } from '../controller/tables.js';
import { Announcer } from './Announcer.js';
import { HookRunner } from './HookRunner.js';
import type { FadeRequest, Layer } from './Layer.js';
import type { StateChange } from './messages.js';
import { endsByItself } from './planOf.js';
import type { Stage } from './Stage.js';

/** A `crossFade` or a `play`. */
export interface Command extends FadeRequest {
  readonly index: null;
  readonly to: Node;
  readonly offset: number;
  readonly restart: boolean;
  /** A `play`: nothing of what showed is left, even if the destination is a junction. */
  readonly cut: boolean;
}

/** Moves layers from state to state: windows close, then `exit`, `enter` and the new state's first events. */
export class Switcher {
  readonly announcer: Announcer;
  readonly hooks: HookRunner;
  /** The states entered at this instant, none of which may be entered again. */
  private readonly entered: State[] = [];
  /** Waiting to be carried out. */
  readonly commands: Command[] = [];
  private readonly warnedCycles: string[] = [];
  /** While a layer is between two states, commands wait. */
  private moving = false;

  constructor(private readonly stage: Stage) {
    this.announcer = new Announcer(stage, this);
    this.hooks = new HookRunner(stage);
  }

  beginInstant(): void {
    while (this.entered.length > 0) this.entered.pop();
  }

  /** Enters the layer's first state. */
  start(layer: Layer): void {
    const { state } = layer.current;
    layer.current.steer(this.stage.playback.parameters);
    this.stage.poseIsStale = true;
    this.moving = true;
    this.arrive(layer, 0, { from: null, to: state.path, time: this.stage.playback.time, interrupted: false });
  }

  /** Carries out the waiting commands. */
  flush(): void {
    while (this.commands.length > 0 && !this.moving && !this.stage.disposed) {
      const command = this.commands.shift()!;
      const { tables, layers } = this.stage.playback;
      // The controller may have been swapped since the command was given.
      const to = tables.nodes.get(command.to.path);
      if (!to || (!command.restart && layers[to.layer].current.state.chain.includes(to))) continue;
      if (!this.mayEnter(to.entry)) continue;
      this.stage.playback.inputChanged = this.stage.poseIsStale = true;
      this.move(layers[to.layer], { ...command, to });
    }
  }

  /** False, with a warning, if the layer has been in this state at this instant already. */
  mayEnter(state: State): boolean {
    const first = this.entered.indexOf(state);
    if (first < 0) return true;
    const paths = this.entered.slice(first).flatMap(({ layer, path }) => (layer === state.layer ? path : []));
    const key = [...paths].sort().join();
    if (!this.warnedCycles.includes(key)) {
      this.warnedCycles.push(key);
      const cycle = [...paths, state.path].join(' → ');
      console.warn(`three-animator: stopped the cycle ${cycle}: a state is entered once an instant.`);
    }
    return false;
  }

  move(layer: Layer, way: Transition | Command): void {
    const { playback } = this.stage;
    const old = layer.current;
    const target = way.to.entry;
    const commanded = way.index === null;
    const byItself = !commanded && endsByItself(way);
    const change = {
      from: layer.started ? old.state.path : null,
      to: target.path,
      time: playback.time,
      interrupted: layer.started && !byItself && !old.finished,
    };
    // Groups around both states are not left, unless the way leads to the group itself.
    let depth = 0;
    while (layer.started && depth < way.to.depth && old.state.chain[depth] === target.chain[depth]) depth++;

    this.moving = true;
    this.announcer.closeAllWindows(layer);
    if (layer.started) this.hooks.exit(old.state, depth, change);
    if (commanded || !way.from) for (const playhead of layer.playheads) playhead.leave('silent');
    old.leave(byItself ? 'finishing' : 'silent');
    layer.fadeTo(playback.createPlayhead(target, way.offset), way);
    if (commanded && way.cut) layer.fade = null;
    this.stage.poseIsStale = true;
    this.arrive(layer, depth, change, way.index);
  }

  private arrive(layer: Layer, depth: number, change: StateChange, index: number | null = null): void {
    const { current, table, fade } = layer;
    const { audience } = this.stage;
    layer.started = true;
    this.entered.push(current.state);
    if (audience.observed) {
      this.stage.pose();
      audience.tell({
        type: 'transition',
        layer: table.name,
        ...change,
        duration: fade?.duration ?? 0,
        index,
      });
    }
    this.hooks.enter(current.state, depth, change);
    this.moving = false;
    this.flush();
    this.announcer.fireDue(layer, current);
  }
}
