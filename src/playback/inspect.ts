import type { ParameterDefinition, ParameterValue } from '../controller/definition.js';
import type { Layer } from './Layer.js';
import type { StateInfo } from './messages.js';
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
  const active = layer.playheads.filter((each) => each === current || each.weight > 0 || each.nextCue);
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
