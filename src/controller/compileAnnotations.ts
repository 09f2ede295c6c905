import type { Field } from '../common/validation/Field.js';
import type { CurveKey } from './definition.js';
import { MAX_MARKERS, MAX_NESTING } from './limits.js';
import type { ClipAnnotations, ClipEvent, Window } from './tables.js';

export const ANNOTATION_KEYS = ['clipEvents', 'clipWindows', 'clipMarkers', 'clipCurves'] as const;

/** Gathers a controller's `clipEvents`, `clipWindows`, `clipMarkers` and `clipCurves` by clip. */
export function compileClipAnnotations(controller: Field): Map<string, ClipAnnotations> {
  const sections = ANNOTATION_KEYS.map((key) => new Map(controller.get(key).optionalEntries()));
  const [events, windows, markers, curves] = sections;
  const clips = new Set(sections.flatMap((section) => [...section.keys()]));
  const compile = (clip: string): ClipAnnotations => ({
    events: events.get(clip)?.optionalItems().map(compileEvent) ?? [],
    windows: windows.get(clip)?.optionalItems().map(compileWindow) ?? [],
    markers: compileMarkers(markers.get(clip)),
    curves: new Map(
      curves
        .get(clip)
        ?.optionalEntries()
        .map(([name, keys]) => [name, compileCurve(keys)]),
    ),
  });
  return new Map([...clips].map((clip) => [clip, compile(clip)]));
}

export function compileEvent(field: Field): ClipEvent {
  field.only(['name', 'at', 'data']);
  return { name: field.get('name').string(), at: field.get('at').number(0, 1), data: readData(field) };
}

export function compileWindow(field: Field): Window {
  field.only(['name', 'from', 'to', 'data']);
  const [from, to] = [field.get('from').number(0, 1), field.get('to').number(0, 1)];
  if (to <= from) field.get('to').expected(`a number over ${from}`);
  return { name: field.get('name').string(), from, to, data: readData(field) };
}

function compileMarkers(field: Field | undefined): Map<string, number> {
  const markers = new Map<string, number>();
  for (const [name, place] of field?.optionalEntries() ?? []) {
    const at = place.number(0, 1);
    if (markers.size === MAX_MARKERS) place.fail(`Give at most ${MAX_MARKERS} markers.`);
    // In a loop, 1 and 0 are one place.
    if ([...markers.values()].some((other) => other % 1 === at % 1))
      place.fail('Another marker has this place.');
    markers.set(name, at);
  }
  return markers;
}

function compileCurve(field: Field): CurveKey[] {
  const keys: CurveKey[] = [];
  for (const key of field.items()) {
    const [place, value] = key.row(2, '[place, value]');
    keys.push([place.number(keys.at(-1)?.[0] ?? 0, 1), value.number()]);
  }
  return keys.length > 0 ? keys : field.fail('Give at least one key.');
}

function readData(field: Field): unknown {
  const data = field.get('data');
  if (nestsPast(data.value, MAX_NESTING)) data.fail(`Data nests past ${MAX_NESTING} levels.`);
  return data.value;
}

/** Looks into plain data only: an instance of a class, such as a three object, is passed on as it is. */
function nestsPast(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsPast(inner, levels - 1));
}
