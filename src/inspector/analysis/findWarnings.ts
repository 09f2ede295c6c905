import type { Exit, LayerOutline } from './outlineLayers.js';
import { parameterUses } from './parameterUses.js';
import type { Setup } from './Setup.js';
import { unrivalledFromAnyState, whyNever } from './whyNever.js';
import { describeRoute, describeTerms } from './wording.js';

export interface Warning {
  readonly kind: 'Unreachable' | 'Dead end' | 'Never wins' | 'Unused parameter' | 'Unbound tracks';
  readonly text: string;
  /** The state to look at. */
  readonly path?: string;
}

const MAX_NAMED_TRACKS = 4;

/** Finds what is legal in a controller, but is probably a mistake. */
export function findWarnings(setup: Setup): Warning[] {
  return [
    ...setup.layers.flatMap((layer) => layerWarnings(layer, setup)),
    ...unusedParameters(setup),
    ...unboundTracks(setup),
  ];
}

function layerWarnings(layer: LayerOutline, setup: Setup): Warning[] {
  const { states, initial, definition } = layer;
  const transitions = definition.transitions ?? [];
  if (transitions.length === 0) {
    const text = `${layer.name} has no transitions, so only play() and crossFade() move it between its ${states.length} states.`;
    return states.length > 1 ? [{ kind: 'Unreachable', text, path: initial }] : [];
  }

  const unrivalled = unrivalledFromAnyState(layer, setup);
  const losses = new Map<number, { reason: string; path: string }>();
  const winners = new Map<string, Exit[]>();
  for (const state of states) {
    const exits = state.exits.filter((exit) => {
      const reason = whyNever(exit, state, setup, unrivalled);
      if (reason) losses.set(exit.index, { reason, path: state.path });
      return !reason;
    });
    winners.set(state.path, exits);
  }
  const reached = new Set([initial]);
  for (const path of reached) for (const { to } of winners.get(path)!) reached.add(to);
  const winning = new Set([...winners.values()].flat().map(({ index }) => index));

  const warnings: Warning[] = [];
  for (const { path } of states) {
    if (!reached.has(path)) {
      warnings.push({
        kind: 'Unreachable',
        path,
        text: `No chain of transitions leads from ${initial} to ${path}.`,
      });
    } else if (states.length > 1 && winners.get(path)!.every(({ to }) => to === path)) {
      warnings.push({ kind: 'Dead end', path, text: `No transition can leave ${path}.` });
    }
  }
  transitions.forEach((transition, index) => {
    if (winning.has(index) || transition.muted) return;
    const { reason, path } = losses.get(index) ?? { reason: 'it applies to no state', path: undefined };
    const text = `${layer.name}: ${describeRoute(transition)} (${describeTerms(transition)}): ${reason}.`;
    warnings.push({ kind: 'Never wins', text, path });
  });
  return warnings;
}

function unusedParameters({ controller }: Setup): Warning[] {
  const used = new Set(parameterUses(controller).map(({ name }) => name));
  return Object.keys(controller.parameters)
    .filter((name) => !used.has(name))
    .map((name) => ({
      kind: 'Unused parameter',
      text: `Nothing in the controller reads ${name}.`,
    }));
}

function unboundTracks(setup: Setup): Warning[] {
  const clips = new Set(setup.unboundTracks.map(({ clip }) => clip));
  return [...clips].map((clip) => {
    const tracks = setup.unboundTracks.filter((each) => each.clip === clip).map(({ track }) => track);
    const more = tracks.length > MAX_NAMED_TRACKS ? ` and ${tracks.length - MAX_NAMED_TRACKS} more` : '';
    const text = `In the clip ${clip}, nothing on this body is moved by ${tracks.slice(0, MAX_NAMED_TRACKS).join(', ')}${more}.`;
    return { kind: 'Unbound tracks', text };
  });
}
