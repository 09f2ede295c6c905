import { readValue } from '../controller/compileParameters.js';
import { Field } from '../common/validation/Field.js';
import type { State } from '../controller/tables.js';
import { quote } from '../common/validation/messages.js';
import type { Fade, Layer } from './Layer.js';
import { Playback } from './Playback.js';
import type { Playhead } from './Playhead.js';

const VERSION = 1;

/** All of an animator's state as JSON data. Its contents are the library's own. */
export interface Snapshot {
  readonly version: number;
}

// Each part is a row of values, which keeps a snapshot small enough to send or store every frame. States and
// parameters go by name, so that it still fits after its controller is tuned. Each row's reader follows its
// writer, and a change to either is a new version.

export function writeSnapshot(playback: Playback): Snapshot {
  const { time, timeRemainder, timeScale, parameters, tables } = playback;
  const data = {
    version: VERSION,
    // An instant that is half done is taken up again by the first update after restoring.
    time: [time, timeRemainder, timeScale, playback.inputChanged || playback.settling],
    parameters: [...tables.parameters.values()].map((parameter) => [
      parameter.name,
      parameters.get(parameter),
      parameters.expiresIn(parameter),
    ]),
    layers: playback.layers.map(writeLayer),
  };
  return data;
}

/** Builds a playback from a snapshot, with the controller, clips and added events of `like`. */
export function readSnapshot(snapshot: unknown, { tables, durations, addedEvents }: Playback): Playback {
  const root = new Field(snapshot, 'Snapshot');
  root.get('version').version(VERSION);
  const playback = new Playback(tables, durations, addedEvents);
  const [time, timeRemainder, timeScale, inputChanged] = root.get('time').row(4);
  playback.time = time.number(0);
  playback.timeRemainder = timeRemainder.number();
  playback.timeScale = timeScale.number(0);
  playback.inputChanged = inputChanged.boolean();
  for (const field of root.get('parameters').items()) {
    const [name, value, expiresIn] = field.row(3);
    const parameter = name.among('parameter', tables.parameters);
    playback.parameters.set(parameter, readValue(value, parameter.type));
    if (expiresIn.value !== null) playback.parameters.lifetimes[parameter.index] = expiresIn.number(0);
  }
  const list = root.get('layers');
  const read = list.items().map((field) => readLayer(field, playback));
  for (const layer of playback.layers) {
    if (!read.includes(layer)) list.fail(`The layer ${quote(layer.table.name)} is missing.`);
  }
  return playback;
}

function writeLayer({
  table,
  started,
  passing,
  ownWeight,
  fade,
  openWindows,
  current,
  playheads,
}: Layer): unknown[] {
  return [
    table.name,
    started,
    passing,
    ownWeight,
    fade && writeFade(fade),
    openWindows.map((window) => [window.name, current.state.windows.indexOf(window)]),
    playheads.map(writePlayhead),
  ];
}

function readLayer(field: Field, playback: Playback): Layer {
  const [name, started, passing, ownWeight, fade, openWindows, playheads] = field.row(7);
  const layer = playback.layers[name.among('layer', playback.tables.layerIndices)];
  const { states } = layer.table;
  layer.playheads = playheads.items().map((each) => readPlayhead(each, states, playback));
  layer.current = layer.playheads.at(-1)!;
  if (
    !layer.current ||
    layer.playheads.some((each) => (each.voice === 'live') !== (each === layer.current))
  ) {
    playheads.fail('The last playhead, and no other, must be live.');
  }
  layer.started = started.boolean();
  layer.passing = passing.boolean();
  layer.ownWeight = ownWeight.number(0, 1);
  layer.fade = fade.value === null ? null : readFade(fade, states);
  layer.shareOut();
  const total = layer.playheads.reduce((sum, { weight }) => sum + weight, 0);
  if (Math.abs(total - 1) > 1e-6) playheads.fail(`The weights sum to ${total}, not 1.`);
  playback.inputChanged ||= !layer.started;

  const { windows } = layer.current.state;
  layer.openWindows = openWindows.items().map((each) => {
    const [name, index] = each.row(2);
    const exact = windows[index.number(0)];
    return exact?.name === name.string()
      ? exact
      : name.among('window', new Map(windows.map((window) => [window.name, window])));
  });
  return layer;
}

function writeFade({ from, cycleSeconds, duration, elapsed, interruptible, index }: Fade): unknown[] {
  return [from.path, cycleSeconds, duration, elapsed, interruptible, index];
}

function readFade(field: Field, states: ReadonlyMap<string, State>): Fade {
  const [from, cycleSeconds, duration, elapsed, interruptible, index] = field.row(6);
  return {
    from: from.among('state', states),
    cycleSeconds: cycleSeconds.number(0),
    duration: duration.number(0),
    interruptible: interruptible.boolean(),
    index: index.value === null ? null : index.number(0),
    elapsed: elapsed.number(0),
  };
}

export function writePlayhead(playhead: Playhead): unknown[] {
  const { state, along, laps, shift, peak, passed, startWeight, backwards, fresh, voice } = playhead;
  return [state.path, along, laps, shift, peak, passed, startWeight, backwards, fresh, voice];
}

export function readPlayhead(field: Field, states: ReadonlyMap<string, State>, playback: Playback): Playhead {
  const [state, along, laps, shift, peak, passed, startWeight, backwards, fresh, voice] = field.row(10);
  // This takes the rate from the restored parameters. The direction is the snapshot's until the next instant.
  const playhead = playback.createPlayhead(state.among('state', states), 0);
  playhead.along = along.number(0);
  playhead.laps = laps.number();
  playhead.shift = shift.number(0, 1);
  playhead.peak = peak.number(0);
  playhead.heard = passed.number();
  playhead.startWeight = startWeight.number(0);
  playhead.backwards = backwards.boolean();
  playhead.fresh = fresh.boolean();
  playhead.voice = voice.oneOf('voice', ['live', 'finishing', 'silent']);
  playhead.fitLength();
  return playhead;
}
