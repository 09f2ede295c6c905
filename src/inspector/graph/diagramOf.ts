import { isWithin, type LayerOutline } from '../analysis/outlineLayers.js';

/** All the transitions from one state or group to another. */
export interface Link {
  readonly from: string;
  readonly to: string;
  /** Their places in the layer's `transitions`. */
  readonly indices: number[];
}

/** What a layer's graph shows, before it is laid out. It holds no tunable number, so tuning moves nothing. */
export interface Diagram {
  readonly initial: string;
  readonly states: readonly { readonly path: string; readonly group: string | null }[];
  readonly groups: readonly { readonly path: string; readonly group: string | null }[];
  readonly links: readonly Link[];
  /** Ways in from any state of the layer or of a group. As arrows, they would cross the whole graph. */
  readonly shortcuts: readonly Link[];
  /** Transitions that restart their own state. */
  readonly loops: readonly Link[];
}

export function diagramOf({ name, definition, initial, states, groups }: LayerOutline): Diagram {
  const [links, shortcuts, loops] = [0, 1, 2].map(() => new Map<string, Link>());
  const add = (list: Map<string, Link>, from: string, to: string, index: number): void => {
    const key = JSON.stringify([from, to]);
    if (!list.has(key)) list.set(key, { from, to, indices: [] });
    const { indices } = list.get(key)!;
    if (!indices.includes(index)) indices.push(index);
  };

  for (const { path, exits } of states) {
    for (const { index, to: entry } of exits) {
      const { from, to } = definition.transitions![index];
      const sources = from === '*' ? [name] : [from].flat().map((source) => `${name}.${source}`);
      const source = sources.find((each) => isWithin(path, each))!;
      const target = `${name}.${to}`;
      if (source === entry) add(loops, source, entry, index);
      else if (isWithin(entry, source)) add(shortcuts, name, entry, index);
      else add(links, source, isWithin(source, target) ? entry : target, index);
    }
  }
  return {
    initial,
    states: states.map(({ path, group }) => ({ path, group })),
    groups: groups.map(({ path, group }) => ({ path, group })),
    links: [...links.values()],
    shortcuts: [...shortcuts.values()],
    loops: [...loops.values()],
  };
}
