import { readValue } from '../controller/compileParameters.js';
import { Field } from '../controller/Field.js';
import type { State, Tables } from '../controller/tables.js';
import { quote } from '../controller/unknownName.js';
import type { Fade, Layer } from './Layer.js';
import { Playback } from './Playback.js';
import type { Playhead } from './Playhead.js';

const VERSION = 1;
const VOICES = ['live', 'finishing', 'silent'] as const;

/** All of an animator's state as JSON data. Its contents are the library's own. */
export interface Snapshot {
  readonly version: number;
}

/** Names rather than indices, so that a snapshot still fits after its controller is tuned. */
export function writeSnapshot(playback: Playback): Snapshot {
  const { time, timeRemainder, timeScale, parameters, tables } = playback;
  // An instant that is half done is taken up again by the first update after restoring.
  const inputChanged = playback.inputChanged || playback.settling;
  const values = [...tables.parameters.values()].map((parameter) => {
    const value = parameters.get(parameter);
    const expiresIn = parameters.expiresIn(parameter);
    const { name, type } = parameter;
    return expiresIn === null ? { name, type, value } : { name, type, value, expiresIn };
  });
  const layers = playback.layers.map(writeLayer);
  const data = { version: VERSION, time, timeRemainder, timeScale, inputChanged, parameters: values, layers };
  return data;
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
}: Layer): object {
  return {
    name: table.name,
    started,
    passing,
    weight: ownWeight,
    fade: fade && { ...fade, from: fade.from.path },
    windows: openWindows.map((window) => ({
      name: window.name,
      index: current.state.windows.indexOf(window),
    })),
    playheads: playheads.map((playhead) => ({ path: playhead.state.path, ...playhead.save() })),
  };
}

/** Builds a playback from a snapshot, with the controller, clips and added events of `like`. */
export function readSnapshot(snapshot: unknown, like: Playback): Playback {
  const root = new Field(snapshot, 'Snapshot');
  root.get('version').version(VERSION);
  const playback = new Playback(like.tables, like.durations, like.addedEvents);
  playback.time = root.get('time').number(0);
  playback.timeRemainder = root.get('timeRemainder').number();
  playback.timeScale = root.get('timeScale').number(0);
  playback.inputChanged = root.get('inputChanged').boolean();
  for (const field of root.get('parameters').items()) readParameter(field, playback);
  const layers = new Map(playback.layers.map((layer) => [layer.table.name, layer]));
  const fields = root.get('layers').items();
  const named = fields.map((field) => field.get('name').among('layer', layers));
  for (const [name, layer] of layers) {
    if (!named.includes(layer)) root.get('layers').fail(`The controller's layer ${quote(name)} is missing.`);
  }
  fields.forEach((field, i) => readLayer(field, named[i], playback));
  return playback;
}

function readParameter(field: Field, { tables, parameters }: Playback): void {
  const parameter = field.get('name').among('parameter', tables.parameters);
  if (field.get('type').value !== parameter.type) field.get('type').expected(`the type "${parameter.type}"`);
  parameters.set(parameter, readValue(field.get('value'), parameter.type));
  const expiresIn = field.get('expiresIn');
  if (expiresIn.given) parameters.lifetimes[parameter.index] = expiresIn.number(0);
}

function readLayer(field: Field, layer: Layer, playback: Playback): void {
  const list = field.get('playheads');
  const find = (path: Field): State => findState(path, layer, playback.tables);
  layer.playheads = list.items().map((each) => readPlayhead(each, find(each.get('path')), playback));
  layer.current = layer.playheads.at(-1) ?? list.fail('Give at least one playhead.');
  layer.started = field.get('started').boolean();
  layer.passing = field.get('passing').boolean();
  layer.ownWeight = field.get('weight').number(0, 1);
  layer.fade = field.get('fade').value === null ? null : readFade(field.get('fade'), find);
  layer.shareOut();
  const total = layer.playheads.reduce((sum, { weight }) => sum + weight, 0);
  if (Math.abs(total - 1) > 1e-6) list.fail(`The weights sum to ${total}, not 1.`);
  if (layer.playheads.some((playhead) => (playhead.voice === 'live') !== (playhead === layer.current))) {
    list.fail('The last playhead, and no other, must be live.');
  }
  if (!layer.started) playback.inputChanged = true;

  const { windows } = layer.current.state;
  const byName = new Map(windows.map((window) => [window.name, window]));
  const open = field.get('windows').items();
  layer.openWindows = open.map((each) => {
    const exact = windows.at(each.get('index').number(0));
    return exact && exact.name === each.get('name').value ? exact : each.get('name').among('window', byName);
  });
}

function findState(field: Field, layer: Layer, tables: Tables): State {
  const node = field.among('state', tables.nodes);
  if (node === node.entry && node.layer === layer.table.index) return node.entry;
  return field.fail(`${quote(node.path)} is not a state of the layer ${quote(layer.table.name)}.`);
}

function readFade(field: Field, find: (path: Field) => State): Fade {
  return {
    from: find(field.get('from')),
    cycleSeconds: field.get('cycleSeconds').number(0),
    duration: field.get('duration').number(0),
    interruptible: field.get('interruptible').boolean(),
    index: field.get('index').value === null ? null : field.get('index').number(0),
    elapsed: field.get('elapsed').number(0),
  };
}

function readPlayhead(field: Field, state: State, playback: Playback): Playhead {
  // This takes the rate from the restored parameters. The direction is the snapshot's until the next instant.
  const playhead = playback.createPlayhead(state, 0);
  playhead.along = field.get('along').number(0);
  playhead.laps = field.get('laps').number();
  playhead.shift = field.get('shift').number(0, 1);
  playhead.peak = field.get('peak').number(0);
  playhead.heard = field.get('heard').number();
  playhead.backwards = field.get('backwards').boolean();
  playhead.startWeight = field.get('startWeight').number(0);
  playhead.voice = field.get('voice').oneOf('voice', VOICES);
  playhead.fresh = field.get('fresh').boolean();
  playhead.fitLength();
  return playhead;
}
