import { parseJson } from '../../common/text/parseJson.js';
import { Field } from '../../common/validation/Field.js';
import { messageOf } from '../../common/validation/messages.js';
import { parseController, type Snapshot } from '../../index.js';
import { Setup } from '../analysis/Setup.js';
import { createFrame, ENTRY_KINDS, type Frame, type LogEntry, type Recording } from './Recording.js';

const FORMAT = 'three-animator-recording';
/** Version 1 had no `clipMap` or `stateEvents`, and listed its clips under the controller's names. It reads as it is. */
const VERSION = 2;
/** In seconds. Adding back a restored animator's time can round the clock down by its last digit. */
const CLOCK_TOLERANCE = 1e-6;

export function writeRecording({ frames, log }: Recording): string {
  const setups = [...new Set(frames.map(({ setup }) => setup))];
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    setups: setups.map(({ controller, clips, clipMap, stateEvents, unboundTracks }) => ({
      controller: JSON.parse(JSON.stringify(controller, withoutUnwritableData)) as unknown,
      clips,
      clipMap,
      stateEvents,
      unboundTracks,
    })),
    frames: frames.map(({ clock, setup, snapshot }) => ({ clock, setup: setups.indexOf(setup), snapshot })),
    log,
  });
}

/** Tells a recording from a controller, even one that is cut short. */
export function isRecording(text: string): boolean {
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

/** Checks every part, by restoring each frame into a logic-only animator. */
export function readRecording(text: string): Recording {
  const root = new Field(parseJson(text, 'Recording'), 'Recording');
  root.get('format').oneOf('format', [FORMAT]);
  root.get('version').version(VERSION);
  const setups = root.get('setups').items().map(readSetup);
  const frames = readInOrder(root.get('frames'), (frame) => readFrame(frame, setups));
  if (frames.length === 0) root.get('frames').fail('There are no frames.');
  return { frames, log: readInOrder(root.get('log'), readEntry) };
}

/** A bug report must save even if JSON cannot hold an event's `data`. Playback never reads it. */
function withoutUnwritableData(this: { name?: unknown }, key: string, value: unknown): unknown {
  if (key !== 'data' || typeof this.name !== 'string') return value;
  try {
    JSON.stringify(value);
    return value;
  } catch {
    return undefined;
  }
}

function readSetup(setup: Field): Setup {
  const controller = readWith(setup.get('controller'), (value) =>
    parseController(JSON.stringify(value ?? null)),
  );
  const read = <Item>(key: string, readItem: (item: Field) => Item): Item[] =>
    setup.get(key).optionalItems().map(readItem);
  const clipMap = setup.get('clipMap').optionalEntries();
  return new Setup(controller, {
    clips: read('clips', (clip) => ({
      name: clip.get('name').string(),
      duration: clip.get('duration').number(0),
    })),
    clipMap: Object.fromEntries(
      clipMap.map(([name, own]) => [name, own.value === null ? null : own.string()]),
    ),
    stateEvents: read('stateEvents', (each) => ({
      path: each.get('path').string(),
      name: each.get('name').string(),
      at: each.get('at').number(0, 1),
    })),
    unboundTracks: read('unboundTracks', (each) => ({
      clip: each.get('clip').string(),
      track: each.get('track').string(),
    })),
  });
}

function readFrame(frame: Field, setups: readonly Setup[]): Frame {
  const index = frame.get('setup').number(0);
  const setup = setups[index] ?? frame.get('setup').fail(`There is no setup ${index}.`);
  const clock = frame.get('clock').number(0);
  return readWith(frame.get('snapshot'), (value) => {
    const snapshot = value as Snapshot;
    return createFrame(clock, setup, snapshot, setup.twinAt(snapshot).inspect());
  });
}

function readEntry(entry: Field): LogEntry {
  return {
    clock: entry.get('clock').number(0),
    time: entry.get('time').number(0),
    kind: entry.get('kind').oneOf('kind', ENTRY_KINDS),
    source: entry.get('source').string(),
    text: entry.get('text').string(),
    detail: entry.get('detail').string(),
  };
}

function readInOrder<Item extends { clock: number }>(list: Field, read: (item: Field) => Item): Item[] {
  let latest = 0;
  return list.items().map((field) => {
    const item = read(field);
    if (item.clock < latest - CLOCK_TOLERANCE) field.fail('This is earlier than the one before it.');
    latest = item.clock;
    return item;
  });
}

/** Hands a part to a reader that has its own checks, and adds the part's place to that reader's error. */
function readWith<Result>(field: Field, read: (value: unknown) => Result): Result {
  try {
    return read(field.value);
  } catch (error) {
    return field.fail(messageOf(error));
  }
}
