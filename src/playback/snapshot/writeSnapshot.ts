import type { Parameter } from '../../controller/tables.js';
import type { Fade } from '../layers/Fade.js';
import type { Layer } from '../layers/Layer.js';
import type { Playback } from '../layers/Playback.js';
import type { Playhead } from '../layers/Playhead.js';
import type { ClipNode } from '../motion/ClipNode.js';
import type { Parameters } from '../parameters/Parameters.js';
import type { Clock } from '../timing/Clock.js';
import type { Ramp } from '../timing/Ramp.js';
import {
  SNAPSHOT_VERSION,
  type ClockData,
  type FadeData,
  type FadeOriginData,
  type LayerData,
  type NodeData,
  type ParameterData,
  type PlayheadData,
  type RampData,
  type SnapshotData,
} from './SnapshotData.js';

export function writeSnapshot(playback: Playback): SnapshotData {
  const { time, timeRemainder, timeScale, parameters, tables, random, clipSet } = playback;
  const { secondsToTick } = parameters;
  return {
    version: SNAPSHOT_VERSION,
    time,
    timeRemainder,
    timeScale,
    // An instant that is half done is taken up again by the first update after restoring.
    inputChanged: playback.inputChanged || playback.settling,
    random: { seed: random.seed, count: random.count },
    ...(secondsToTick < Infinity && { secondsToTick }),
    ...(Object.keys(clipSet.changes).length > 0 && { clipMap: { ...clipSet.changes } }),
    parameters: tables.parameterList.map((parameter) => writeParameter(parameter, parameters)),
    layers: playback.layers.map(writeLayer),
    ...(playback.fadeOrigins.length > 0 && { fadeOrigins: writeFadeOrigins(playback) }),
  };
}

function writeParameter(parameter: Parameter, parameters: Parameters): ParameterData {
  const { name, index } = parameter;
  const damper = parameters.dampers?.get(index);
  const expiresIn = parameters.expiresIn(parameter);
  if (!damper) return { name, value: parameters.get(parameter), ...(expiresIn !== null && { expiresIn }) };
  const { start, target, elapsed } = damper;
  return { name, value: parameters.logic.numbers[index], damper: { start, target, elapsed } };
}

function writeLayer(layer: Layer): LayerData {
  const { table, overlay, started, passing, weight, fade, openWindows, current } = layer;
  return {
    name: table.name,
    ...(overlay && { overlay: structuredClone(overlay) }),
    started,
    passing,
    weight: weight.own,
    ...(weight.fade && { weightFade: writeRamp(weight.fade) }),
    ...(weight.muted && { muted: true }),
    ...(weight.muteFade && { muteFade: writeRamp(weight.muteFade) }),
    ...(fade && { fade: writeFade(fade) }),
    openWindows: openWindows.map(({ window, node }) => ({
      name: window.name,
      index: current.windows.findIndex((placed) => placed.window === window && placed.node === node),
    })),
    playheads: layer.playheads.map(writePlayhead),
  };
}

function writeFade({ from, cycleSeconds, interruptible, rules, index, ramp }: Fade): FadeData {
  return {
    from: from.path,
    cycleSeconds,
    interruptible,
    ...(rules && { rules: rules.index }),
    index,
    ramp: writeRamp(ramp),
  };
}

function writeRamp({ from, to, duration, elapsed, ease }: Ramp): RampData {
  return { from, to, duration, elapsed, ease };
}

function writePlayhead({ state, played, startWeight, clocks, motion }: Playhead): PlayheadData {
  const { nodes, latched } = motion;
  const isPlain = nodes.every(
    ({ leaf, outgoing }) => leaf.choices.length + leaf.mirrors.length + outgoing.length === 1,
  );
  const latchedValues = state.motion?.latched.map(({ name, index }) => [name, latched!.numbers[index]]) ?? [];
  return {
    state: state.path,
    ...(played && {
      played: { ...played, eventPlaces: [...played.eventPlaces], given: played.given !== null },
    }),
    startWeight,
    clocks: clocks.map(writeClock),
    ...(!isPlain && { nodes: nodes.map(writeNode) }),
    ...(latched && { latched: Object.fromEntries(latchedValues) }),
  };
}

function writeClock(clock: Clock): ClockData {
  const { phase, loopCount, cycle, phaseShift, maxPhase, passedPhase, backwards, fresh, eventMode } = clock;
  return {
    phase,
    loopCount,
    cycle,
    phaseShift,
    maxPhase,
    lastFiredPhase: passedPhase,
    backwards,
    fresh,
    eventMode,
  };
}

function writeNode({ leaf, choice, clip, outgoing }: ClipNode): NodeData {
  return {
    choice,
    mirrored: clip.source.mirrored,
    outgoing: outgoing.map(({ clip: { source, loops }, position, fade }) => ({
      choice: leaf.choices.indexOf(source.use),
      clip: source.clip?.name ?? null,
      reference: source.reference?.name ?? null,
      mirrored: source.mirrored,
      loops,
      position,
      fade: writeRamp(fade),
    })),
  };
}

function writeFadeOrigins({ fadeOrigins, layers, playheads }: Playback): FadeOriginData[] {
  const clips = playheads.flatMap(({ motion }) => motion.clips);
  const copy = <Entry extends object>(entry: Entry | undefined): Entry | null =>
    entry ? { ...entry } : null;
  return fadeOrigins.map((origin) => ({
    layers: layers.map(({ weight }) => copy(origin.layers.get(weight))),
    clips: clips.map((clip) => copy(origin.clips.get(clip))),
  }));
}
