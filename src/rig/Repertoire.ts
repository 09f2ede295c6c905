import { PropertyBinding, type AnimationClip, type KeyframeTrack } from 'three';
import type { Tables } from '../controller/tables.js';
import { quote } from '../controller/unknownName.js';
import { curveOf, type Curve } from './Curve.js';
import type { Timeline } from './Timeline.js';

/** A property that at least one clip animates. */
export interface Channel {
  /** The name of its tracks. */
  readonly name: string;
  /** Null if three cannot read the name. */
  readonly path: ReturnType<typeof PropertyBinding.parseTrackName> | null;
  readonly type: string;
  readonly size: number;
}

/** A controller's clips, sorted by what they animate. It knows no body, so any number can share it. */
export interface Repertoire {
  readonly tables: Tables;
  readonly clips: readonly ReadClip[];
  readonly durations: readonly number[];
  readonly channels: readonly Channel[];
  /** By clip, then by channel. */
  readonly curves: readonly (readonly (Curve | undefined)[])[];
}

interface ReadClip {
  readonly name: string;
  readonly duration: number;
  readonly tracks: readonly KeyframeTrack[];
  readonly curves: readonly Curve[];
}

/** How many characters that start with one clip are remembered for one controller. */
const REMEMBERED = 8;
const NO_CLIP = {};

const readClips = new WeakMap<AnimationClip, ReadClip>();
const repertoires = new WeakMap<Tables, WeakMap<object, Repertoire[]>>();

/** `clips` are the character's, one for each of `tables.clipNames`. */
export function repertoireOf(tables: Tables, clips: readonly AnimationClip[]): Repertoire {
  const read = clips.map(readClip);
  if (!repertoires.has(tables)) repertoires.set(tables, new WeakMap());
  return remembered(
    repertoires.get(tables)!,
    read[0] ?? NO_CLIP,
    (known) => known.clips.every((clip, i) => clip === read[i]),
    () => buildRepertoire(tables, read),
  );
}

/** Finds a fitting value among the last few made for this key, or makes one. */
export function remembered<Key extends object, Value>(
  cache: WeakMap<Key, Value[]>,
  key: Key,
  fits: (known: Value) => boolean,
  make: () => Value,
): Value {
  const known = cache.get(key) ?? [];
  const found = known.find(fits);
  if (found) return found;
  const made = make();
  cache.set(key, [made, ...known.slice(0, REMEMBERED - 1)]);
  return made;
}

function readClip(clip: AnimationClip): ReadClip {
  const { name, duration, tracks } = clip;
  if (!Array.isArray(tracks)) {
    throw new TypeError(`The clip ${quote(name)} has no tracks. For logic alone, pass null as the root.`);
  }
  const known = readClips.get(clip);
  const unchanged =
    known?.duration === duration &&
    known.tracks.length === tracks.length &&
    known.tracks.every((track, i) => track === tracks[i]);
  if (known && unchanged) return known;
  const timelines: Timeline[] = [];
  const read = {
    name,
    duration,
    tracks: [...tracks],
    curves: tracks.map((track) => curveOf(track, timelines)),
  };
  readClips.set(clip, read);
  return read;
}

function buildRepertoire(tables: Tables, clips: readonly ReadClip[]): Repertoire {
  const channels: Channel[] = [];
  const indexByName = new Map<string, number>();
  const curves = clips.map((clip) => {
    const byChannel: Curve[] = [];
    clip.tracks.forEach(({ name }, i) => {
      const curve = clip.curves[i];
      if (!indexByName.has(name)) {
        indexByName.set(name, channels.length);
        channels.push({ name, path: parse(name), type: curve.type, size: curve.size });
      }
      byChannel[indexByName.get(name)!] = curve;
    });
    return byChannel;
  });
  return { tables, clips, durations: clips.map(({ duration }) => duration), channels, curves };
}

function parse(trackName: string): Channel['path'] {
  try {
    return PropertyBinding.parseTrackName(trackName);
  } catch {
    return null;
  }
}
