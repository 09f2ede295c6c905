import type { ParameterDefinition, ParameterValue } from '../controller/definition.js';
import type { LayerTable } from '../controller/tables.js';
import type { Layer } from './Layer.js';
import type { StateInfo } from './messages.js';
import { planOf } from './planOf.js';
import type { Playback } from './Playback.js';
import type { Playhead } from './Playhead.js';

/** A read-only view of an animator at one moment. It is safe to keep. */
export interface Inspection {
  readonly time: number;
  readonly parameters: readonly {
    readonly name: string;
    readonly type: ParameterDefinition['type'];
    readonly value: ParameterValue;
    /** Seconds left for a waiting trigger that expires; otherwise null. */
    readonly expiresIn: number | null;
  }[];
  /** In the controller's order. */
  readonly layers: readonly LayerInspection[];
  /** Tracks of the controller's clips that move nothing on this body. */
  readonly unboundTracks: readonly { readonly clip: string; readonly track: string }[];
}

export interface LayerInspection {
  readonly name: string;
  readonly weight: number;
  /** The current state. */
  readonly path: string;
  readonly transition: {
    readonly from: string;
    readonly progress: number;
    readonly interruptible: boolean;
    /** Its place in the layer's `transitions`; null for `crossFade`. */
    readonly index: number | null;
  } | null;
  readonly openWindows: readonly string[];
  /** Oldest first; the last is the current state's. Their weights sum to 1. */
  readonly playheads: readonly PlayheadInspection[];
  /**
   * Every state, with the transitions that can leave it, in order of priority: each one's place in the
   * layer's `transitions`, and the state that it leads to. The same list until the controller changes.
   */
  readonly states: readonly {
    readonly path: string;
    readonly transitions: readonly { readonly index: number; readonly to: string }[];
  }[];
}

export interface PlayheadInspection {
  readonly path: string;
  readonly weight: number;
  readonly normalizedTime: number;
  /** The place in the clip, from 0 to 1. */
  readonly at: number;
  readonly finished: boolean;
  /** By the controller's names, with `time` and `duration` in seconds. Their weights sum to 1. */
  readonly clips: readonly {
    readonly name: string;
    readonly time: number;
    readonly duration: number;
    readonly weight: number;
  }[];
}

export function stateInfo({ current, fade, fading, progress }: Layer): StateInfo {
  const { name, path, tags } = current.state;
  const { normalizedTime, finished } = current;
  const transition = fading ? { from: fade!.from.path, progress } : null;
  return { name, path, tags, normalizedTime, finished, transition };
}

export function inspect(playback: Playback, unboundTracks: Inspection['unboundTracks']): Inspection {
  const { time, tables, parameters, layers } = playback;
  playback.weigh();
  return {
    time,
    parameters: [...tables.parameters.values()].map((parameter) => ({
      name: parameter.name,
      type: parameter.type,
      value: parameters.get(parameter),
      expiresIn: parameters.expiresIn(parameter),
    })),
    layers: layers.map((layer) => inspectLayer(layer, playback)),
    unboundTracks,
  };
}

function inspectLayer(layer: Layer, playback: Playback): LayerInspection {
  const { table, weight, current, fade, fading, progress } = layer;
  const active = layer.playheads.filter((each) => each === current || each.weight > 0 || each.hasCueLeft);
  return {
    name: table.name,
    weight,
    path: current.state.path,
    transition:
      fade && fading
        ? { from: fade.from.path, progress, interruptible: fade.interruptible, index: fade.index }
        : null,
    openWindows: layer.openWindows.map(({ name }) => name),
    playheads: active.map((playhead) => inspectPlayhead(playhead, playback)),
    states: statesOf(table),
  };
}

function inspectPlayhead(playhead: Playhead, { tables, durations }: Playback): PlayheadInspection {
  const { state, weight, normalizedTime, place, finished, childWeights } = playhead;
  const clips = state.clips.map((clip, i) => ({
    name: tables.clipNames[clip],
    time: place * durations[clip],
    duration: durations[clip],
    weight: childWeights[i],
  }));
  return { path: state.path, weight, normalizedTime, at: place, finished, clips };
}

const stateLists = new WeakMap<LayerTable, LayerInspection['states']>();

function statesOf(table: LayerTable): LayerInspection['states'] {
  if (!stateLists.has(table)) {
    const states = table.states.map((state) => ({
      path: state.path,
      // On demand, since many states times many '*' transitions is a lot.
      get transitions() {
        return planOf(state, table).transitions.map(({ index, to }) => ({ index, to: to.entry.path }));
      },
    }));
    stateLists.set(table, states);
  }
  return stateLists.get(table)!;
}
