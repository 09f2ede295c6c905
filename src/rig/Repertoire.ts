import { PropertyBinding, type AnimationClip } from 'three';
import type { Tables } from '../controller/tables.js';
import { quote } from '../common/validation/messages.js';
import { curveOf, type Curve } from './Curve.js';
import { remember } from './remember.js';
import type { Timeline } from './Timeline.js';

/** A property that at least one clip animates. */
export interface Channel {
  /** The name of its tracks. */
  readonly name: string;
  /** Null if three cannot read the name. */
  readonly path: ReturnType<typeof PropertyBinding.parseTrackName> | null;
  /** Its first, which tells what kind of value it holds. */
  readonly curve: Curve;
}

/** A controller's clips, sorted by what they animate. It knows no body, so any number can share it. */
export interface Repertoire {
  readonly tables: Tables;
  readonly durations: readonly number[];
  readonly channels: readonly Channel[];
  /** By clip, then by channel. */
  readonly curves: readonly (readonly (Curve | undefined)[])[];
}

/** `clips` are the character's, one for each of `tables.clipNames`. */
export function repertoireOf(tables: Tables, clips: readonly AnimationClip[]): Repertoire {
  const signature = clips.flatMap(({ name, duration, tracks }) => {
    if (Array.isArray(tracks)) return [duration, ...tracks];
    throw new TypeError(`The clip ${quote(name)} has no tracks. For logic alone, pass null as the root.`);
  });
  return remember(clips[0] ?? tables, [tables, ...signature], () => buildRepertoire(tables, clips));
}

function buildRepertoire(tables: Tables, clips: readonly AnimationClip[]): Repertoire {
  const channels: Channel[] = [];
  const indexByName = new Map<string, number>();
  const curves = clips.map(({ tracks }) => {
    const timelines: Timeline[] = [];
    // Other controllers may have read this clip already, as each edit in the inspector has.
    const read = remember(tracks, [...tracks], () => tracks.map((track) => curveOf(track, timelines)));
    const byChannel: Curve[] = [];
    read.forEach((curve, i) => {
      const { name } = tracks[i];
      if (!indexByName.has(name))
        indexByName.set(name, channels.push({ name, path: parse(name), curve }) - 1);
      byChannel[indexByName.get(name)!] = curve;
    });
    return byChannel;
  });
  return { tables, durations: clips.map(({ duration }) => duration), channels, curves };
}

function parse(trackName: string): Channel['path'] {
  try {
    return PropertyBinding.parseTrackName(trackName);
  } catch {
    return null;
  }
}
