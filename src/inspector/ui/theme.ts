import type { LayerOutline } from '../analysis/outlineLayers.js';

/** Shared by the style sheet and the canvases. */
export const COLORS = {
  deep: '#151226',
  panel: '#1e1a35',
  raised: '#302a52',
  line: '#ffffff1f',
  text: '#f3f0ff',
  muted: '#aaa3cc',
  gold: '#ffc53d',
  good: '#5fe0ae',
  bad: '#ff8f96',
  blue: '#7cc4ff',
};

export const FONT = "system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif";

const STATE_COLORS = [
  '#6fb3ff',
  '#4fd8b4',
  '#ff9466',
  '#f58ad0',
  '#b7dd5f',
  '#b79cff',
  '#5fd4ec',
  '#f2cf70',
  '#ff8a9b',
];
const EMPTY_COLOR = '#7d76a3';

/** A state has the same colour in the graph and on the timeline. Empty ones are grey. */
export function stateColors(layers: readonly LayerOutline[]): (path: string) => string {
  const playing = layers.flatMap(({ states }) => states).filter(({ clips }) => clips.length > 0);
  const colors = new Map(playing.map(({ path }, i) => [path, STATE_COLORS[i % STATE_COLORS.length]]));
  return (path) => colors.get(path) ?? EMPTY_COLOR;
}
