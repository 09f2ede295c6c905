import type { Controller } from '../../index.js';
import type { Address } from './address.js';
import type { Exit, StateOutline } from './outlineLayers.js';
import { describeRoute, rounded } from './wording.js';

/** One number in a controller that can be tuned. */
export interface Tunable {
  readonly name: string;
  readonly address: Address;
  readonly value: number;
  /** The values that keep the controller valid. */
  readonly min: number;
  readonly max: number;
}

export interface TunableRow {
  /** The first three lie along the state's clip. */
  readonly kind: 'event' | 'window' | 'exit' | 'speed' | 'fade';
  readonly label: string;
  /** Two for a window; otherwise one. */
  readonly tunables: readonly Tunable[];
}

const DEFAULT_FADE_SECONDS = 0.2;
const MIN_WINDOW_LENGTH = 0.01;

/** Every number that shapes a state: its events, windows and speed, and the timing of its ways out. */
export function tunablesOf(state: StateOutline, { clipEvents = {} }: Controller): TunableRow[] {
  const { address, definition, clips, exits } = state;
  const { events = [], windows = [], speed = 1 } = definition;
  const eventLists = [
    { list: events, address: [...address, 'events'], owner: '' },
    ...clips
      .filter((clip) => Object.hasOwn(clipEvents, clip))
      .map((clip) => ({ list: clipEvents[clip], address: ['clipEvents', clip], owner: ` (${clip})` })),
  ];
  const tunesSpeed = clips.length > 0 && typeof speed === 'number';
  return [
    ...eventLists.flatMap(({ list, address, owner }) =>
      list.map(({ name, at }, i) =>
        row('event', name + owner, `${name}${owner} at`, [...address, i, 'at'], at, 0, 1),
      ),
    ),
    ...windows.map(({ name, from, to }, i): TunableRow => {
      const window = [...address, 'windows', i];
      const tunables = [
        {
          name: `${name} from`,
          address: [...window, 'from'],
          value: from,
          min: 0,
          max: Math.max(from, rounded(to - MIN_WINDOW_LENGTH, 6)),
        },
        {
          name: `${name} to`,
          address: [...window, 'to'],
          value: to,
          min: Math.min(to, rounded(from + MIN_WINDOW_LENGTH, 6)),
          max: 1,
        },
      ];
      return { kind: 'window', label: name, tunables };
    }),
    ...exits.flatMap((exit) => exitTimeRow(exit, state) ?? []),
    ...(tunesSpeed ? [row('speed', 'speed', 'speed', [...address, 'speed'], speed, -Infinity)] : []),
    ...exits.map((exit) => fadeRow(exit, state)),
  ];
}

function exitTimeRow({ index, definition }: Exit, { layer }: StateOutline): TunableRow | null {
  const { to, exitTime } = definition;
  if (exitTime === undefined) return null;
  const address = ['layers', layer, 'transitions', index, 'exitTime'];
  return row('exit', `exit → ${to}`, `exit time of ${describeRoute(definition)}`, address, exitTime);
}

function fadeRow({ index, definition }: Exit, { layer }: StateOutline): TunableRow {
  const { to, duration = DEFAULT_FADE_SECONDS } = definition;
  const address = ['layers', layer, 'transitions', index, 'duration'];
  const name = `fade of ${describeRoute(definition)}`;
  if (typeof duration === 'number')
    return row('fade', `fade → ${to}`, `${name}, in seconds`, address, duration);
  return row('fade', `fade → ${to} (cycles)`, `${name}, in cycles`, [...address, 'cycles'], duration.cycles);
}

function row(
  kind: TunableRow['kind'],
  label: string,
  name: string,
  address: Address,
  value: number,
  min = 0,
  max = Infinity,
): TunableRow {
  return { kind, label, tunables: [{ name, address, value, min, max }] };
}
