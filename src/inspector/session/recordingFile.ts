import { parseController, type Snapshot } from '../../index.js';
import { Setup } from '../analysis/Setup.js';
import { messageOf } from '../../common/validation/messages.js';
import { createFrame, ENTRY_KINDS, type Frame, type LogEntry, type Recording } from './Recording.js';

const FORMAT = 'three-animator-recording';
const VERSION = 1;

type Fields = Readonly<Record<string, unknown>>;

export function writeRecording({ frames, log }: Recording): string {
  const setups = [...new Set(frames.map(({ setup }) => setup))];
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    setups: setups.map(({ controller, clips, unboundTracks }) => ({
      controller: JSON.parse(JSON.stringify(controller, withoutUnwritableData)) as unknown,
      clips,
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

/** Checks every part, by replaying each frame into a logic-only animator. */
export function readRecording(text: string): Recording {
  const file = within(
    'The recording is not valid JSON, and may be cut short',
    () => JSON.parse(text) as unknown,
  );
  const root = within('The recording', () => fieldsOf(file));
  if (root.format !== FORMAT) throw new Error(`This is not a recording: its "format" is not "${FORMAT}".`);
  if (root.version !== VERSION) {
    const remedy = Number(root.version) > VERSION ? ' Update three-animator to open it.' : '';
    const version = JSON.stringify(root.version) ?? 'missing';
    throw new Error(`The recording's version is ${version}, and this inspector reads ${VERSION}.${remedy}`);
  }
  return within('The recording is damaged', () => {
    const setups = listIn(root, 'setups', readSetup);
    const frames = listIn(root, 'frames', (fields) => readFrame(fields, setups));
    const log = listIn(root, 'log', readEntry);
    if (frames.length === 0) throw new Error('It has no frames.');
    checkOrder('frames', frames);
    checkOrder('log', log);
    return { frames, log };
  });
}

/** A bug report must save even if JSON cannot hold an event's `data`. Playback never reads it. */
function withoutUnwritableData(this: Fields, key: string, value: unknown): unknown {
  if (key !== 'data' || typeof this.name !== 'string') return value;
  try {
    JSON.stringify(value);
    return value;
  } catch {
    return undefined;
  }
}

function readSetup(fields: Fields): Setup {
  return new Setup(
    parseController(JSON.stringify(fields.controller ?? null)),
    listIn(fields, 'clips', (clip) => ({ name: textIn(clip, 'name'), duration: numberIn(clip, 'duration') })),
    listIn(fields, 'unboundTracks', (each) => ({ clip: textIn(each, 'clip'), track: textIn(each, 'track') })),
  );
}

function readFrame(fields: Fields, setups: readonly Setup[]): Frame {
  const setup = setups[numberIn(fields, 'setup')];
  if (!setup) throw new Error(`There is no setup ${String(fields.setup)}.`);
  const snapshot = fields.snapshot as Snapshot;
  return createFrame(numberIn(fields, 'clock'), setup, snapshot, setup.twinAt(snapshot).inspect());
}

function readEntry(fields: Fields): LogEntry {
  const kind = ENTRY_KINDS.find((each) => each === fields.kind);
  if (!kind) throw new Error(`"kind" must be one of ${ENTRY_KINDS.join(', ')}.`);
  const [source, text, detail] = ['source', 'text', 'detail'].map((key) => textIn(fields, key));
  return { clock: numberIn(fields, 'clock'), time: numberIn(fields, 'time'), kind, source, text, detail };
}

function checkOrder(name: string, list: readonly { clock: number }[]): void {
  // Taking back a restored animator's time can round the clock down by its last digit.
  const index = list.findIndex(({ clock }, i) => i > 0 && clock < list[i - 1].clock - 1e-6);
  if (index >= 0) throw new Error(`${name}[${index}] is earlier than the one before it.`);
}

function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${place}: ${messageOf(cause)}`, { cause });
  }
}

function fieldsOf(value: unknown): Fields {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Fields;
  throw new Error('It must be an object.');
}

function listIn<T>(fields: Fields, key: string, read: (item: Fields) => T): T[] {
  const list = fields[key];
  if (!Array.isArray(list)) throw new Error(`"${key}" must be a list.`);
  return list.map((item, i) => within(`${key}[${i}]`, () => read(fieldsOf(item))));
}

function numberIn(fields: Fields, key: string): number {
  const value = fields[key];
  if (typeof value === 'number' && value >= 0 && value < Infinity) return value;
  throw new Error(`"${key}" must be a number, 0 or more.`);
}

function textIn(fields: Fields, key: string): string {
  const value = fields[key];
  if (typeof value === 'string') return value;
  throw new Error(`"${key}" must be text.`);
}
