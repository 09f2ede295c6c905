import type { Window } from '../controller/tables.js';
import { contains, type Cue, type CueEvent } from './cues.js';
import type { Layer } from './Layer.js';
import type { AnimatorEvent } from './messages.js';
import type { Playhead } from './Playhead.js';
import type { Stage } from './Stage.js';

/** Fires what a playhead has reached. At one point the order is: closes, events, opens. */
export class Announcer {
  constructor(
    private readonly stage: Stage,
    /** Carries out the `play` and `crossFade` calls of an event's listeners. */
    private readonly commands: { flush(): void },
  ) {}

  fireDue(layer: Layer, playhead: Playhead): void {
    for (let cue = this.take(playhead); cue; cue = this.take(playhead)) {
      this.closeWindows(layer, playhead, cue);
      for (let i = 0; i < cue.events.length && playhead.voice !== 'silent'; i++) {
        this.fireEvent(layer, playhead, cue.events[i]);
      }
      this.openWindows(layer, playhead, cue);
    }
    playhead.fresh = false;
    // Entering a state or turning round can cross a window's edge without reaching a cue.
    this.closeWindows(layer, playhead, null);
    this.openWindows(layer, playhead, null);
  }

  /** Closes windows wherever the playhead stands: all but those whose names it `spares`. */
  closeAllWindows(layer: Layer, spares?: (name: string) => unknown): void {
    const open = layer.openWindows;
    for (let i = 0; i < open.length; i++) {
      if (!spares?.(open[i].name))
        this.fireWindow(layer, layer.current, open.splice(i--, 1)[0], 'close', null);
    }
  }

  private take(playhead: Playhead): Cue | null {
    if (this.stage.disposed) return null;
    const { laps } = playhead;
    const cue = playhead.takeCue();
    if (playhead.laps !== laps) this.stage.poseIsStale = true;
    return cue;
  }

  private closeWindows(layer: Layer, playhead: Playhead, cue: Cue | null): void {
    const open = layer.openWindows;
    for (let i = 0; i < open.length && playhead === layer.current; i++) {
      if (isInside(playhead, open[i], cue)) continue;
      this.fireWindow(layer, playhead, open.splice(i--, 1)[0], 'close', cue);
      this.commands.flush();
    }
  }

  private openWindows(layer: Layer, playhead: Playhead, cue: Cue | null): void {
    const { windows } = playhead.state;
    for (let i = 0; i < windows.length && playhead === layer.current && !this.stage.disposed; i++) {
      if (!isInside(playhead, windows[i], cue) || layer.openWindows.includes(windows[i])) continue;
      layer.openWindows.push(windows[i]);
      this.fireWindow(layer, playhead, windows[i], 'open', cue);
      this.commands.flush();
    }
  }

  private fireEvent(layer: Layer, playhead: Playhead, event: CueEvent): void {
    const { name, at, data, child, callback } = event;
    const { audience, playback, disposed } = this.stage;
    if (disposed || callback === null || !(callback || audience.hears(name))) return;
    playhead.weigh(playback.parameters);
    const { childWeights } = playhead;
    if (child !== undefined && child !== childWeights.indexOf(Math.max(...childWeights))) return;
    audience.fire(this.prepare(layer, playhead, name, at, data), callback);
    this.commands.flush();
  }

  private fireWindow(
    layer: Layer,
    playhead: Playhead,
    { name, data }: Window,
    phase: 'open' | 'close',
    cue: Cue | null,
  ): void {
    if (!this.stage.audience.hears(name)) return;
    this.stage.audience.fire({
      ...this.prepare(layer, playhead, name, cue?.at ?? playhead.place, data),
      phase,
    });
  }

  /** Poses the body for the listeners, and makes their payload. */
  private prepare(layer: Layer, playhead: Playhead, name: string, at: number, data: unknown): AnimatorEvent {
    const { time, parameters } = this.stage.playback;
    this.stage.pose();
    layer.weigh(parameters);
    return { name, path: playhead.state.path, at, time, weight: playhead.weight * layer.weight, data };
  }
}

function isInside(playhead: Playhead, window: Window, cue: Cue | null): boolean {
  return contains(window, cue ? cue.along : playhead.along + playhead.tolerance, playhead.backwards);
}
