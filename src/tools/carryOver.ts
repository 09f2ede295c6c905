import { Field } from '../common/validation/Field.js';
import type { State, Tables } from '../controller/tables.js';
import { quote } from '../common/validation/messages.js';
import type { Layer } from '../playback/Layer.js';
import type { Playback } from '../playback/Playback.js';
import type { Playhead } from '../playback/Playhead.js';
import { readPlayhead, writePlayhead } from '../playback/snapshot.js';

/** Code written for one controller goes on using its names, so a replacement has to keep them. */
export function checkReplacement(original: Tables, next: Tables): void {
  const lacks = (what: string): never => {
    throw new Error(`The new controller lacks ${what}, which the animator's code may use.`);
  };
  for (const { name, type } of original.parameters.values()) {
    if (next.parameters.get(name)?.type !== type) lacks(`the ${type} parameter ${quote(name)}`);
  }
  for (const { name } of original.layers) {
    if (!next.layers.some((layer) => layer.name === name)) lacks(`the layer ${quote(name)}`);
  }
  for (const name of original.windowNames)
    if (!next.windowNames.has(name)) lacks(`the window ${quote(name)}`);
}

/** The state with the same path under another controller. */
export function counterpart({ path }: State, tables: Tables): State | null {
  const node = tables.nodes.get(path);
  return node && node === node.entry ? node.entry : null;
}

/** Copies all that has a counterpart into the fresh playback of another controller. */
export function carryOver(old: Playback, next: Playback): void {
  next.time = old.time;
  next.timeRemainder = old.timeRemainder;
  next.timeScale = old.timeScale;
  for (const before of old.tables.parameters.values()) {
    const after = next.tables.parameters.get(before.name);
    if (after?.type !== before.type) continue;
    next.parameters.set(after, old.parameters.get(before));
    const { lifetimes } = next.parameters;
    lifetimes[after.index] = Math.min(old.parameters.lifetimes[before.index], lifetimes[after.index]);
  }
  for (const before of old.layers) {
    const state = counterpart(before.current.state, next.tables);
    if (state) carryLayer(before, next.layers[state.layer], next);
  }
}

function carryLayer(old: Layer, layer: Layer, playback: Playback): void {
  layer.playheads = old.playheads.flatMap((playhead) => carryPlayhead(playhead, playback) ?? []);
  layer.current = layer.playheads.at(-1)!;
  layer.started = old.started;
  layer.passing = old.passing && layer.current.state.clips.length === 0;
  if (old.table.weight.fixed === layer.table.weight.fixed) layer.ownWeight = old.ownWeight;

  const faded = layer.playheads.slice(0, -1);
  const total = faded.reduce((sum, { startWeight }) => sum + startWeight, 0);
  if (old.fade && total > 0) {
    for (const playhead of faded) playhead.startWeight /= total;
    layer.fade = { ...old.fade, from: counterpart(old.fade.from, playback.tables) ?? faded[0].state };
  }
  layer.shareOut();

  // An open window stays open, as the namesake that the next instant then checks against its new edges.
  const { windows } = layer.current.state;
  layer.openWindows = old.openWindows.flatMap((window) => {
    const samePlace = windows.at(old.current.state.windows.indexOf(window));
    return samePlace?.name === window.name
      ? samePlace
      : (windows.find(({ name }) => name === window.name) ?? []);
  });
}

function carryPlayhead(old: Playhead, playback: Playback): Playhead | null {
  const state = counterpart(old.state, playback.tables);
  const saved = new Field(writePlayhead(old), 'Playhead');
  return state && readPlayhead(saved, playback.tables.layers[state.layer].states, playback);
}
