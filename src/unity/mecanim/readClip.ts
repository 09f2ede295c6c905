import { clamp01 } from '../../common/clamp01.js';
import { stemOf } from '../../character/files/paths.js';
import type { Field } from '../../common/validation/Field.js';
import type { AssetObject } from '../files/AssetFile.js';
import type { ModelMeta } from '../files/readModelMeta.js';
import { flagOf, listOf, numberOf, referenceOf, textOf } from '../files/yaml.js';
import type { Clip, ClipEvent } from './graph.js';
import { readCurve } from './readCurve.js';

/** A `.meta` counts frames, and leaves their rate to the model. This is Mixamo's default, and the most common. */
const ASSUMED_FRAME_RATE = 30;
const ANIMATOR_CLASS = '95';

/** An object's own keys are indented by two spaces, and so are the dashes of their lists. */
const KEY_START = /^(?= {2}\w)/m;
const ITEM_START = /^(?= {2}- )/m;

/** Reads a clip that Unity stores itself, as in an `.anim` file. */
export function readAnimClip(object: AssetObject, parameterNames: ReadonlySet<string>): Clip {
  const clip = object.parse(withoutKeyframes(object.text, parameterNames));
  const settings = clip.get('m_AnimationClipSettings');
  const start = numberOf(settings.get('m_StartTime'));
  const duration = Math.max(numberOf(settings.get('m_StopTime')) - start, 0);
  const placeOf = (seconds: number): number => (duration > 0 ? (seconds - start) / duration : 0);
  const curves = listOf(clip.get('m_FloatCurves')).filter(
    (each) => textOf(each.get('classID')) === ANIMATOR_CLASS,
  );
  return {
    kind: 'clip',
    name: textOf(clip.get('m_Name')) || stemOf(object.file.path),
    file: object.file.path,
    duration,
    ...readSettings((key) => settings.get(`m_${key[0].toUpperCase()}${key.slice(1)}`)),
    events: listOf(clip.get('m_Events')).map((event) => readEvent(event, placeOf)),
    curves: new Map(
      curves.map((each) => [textOf(each.get('attribute')), readCurve(each.get('curve'), placeOf)]),
    ),
  };
}

/** Keyframes run to megabytes. All are cut out before parsing, but for the curves that drive a parameter. */
function withoutKeyframes(text: string, parameterNames: ReadonlySet<string>): string {
  const mayDriveParameter = (item: string): boolean => {
    const attribute = /^ {4}attribute: (.*)/m.exec(item)?.[1].trim();
    // A quoted name may hold escapes, which are the parser's to read.
    return attribute === undefined || parameterNames.has(attribute) || /^["']/.test(attribute);
  };
  return text
    .split(KEY_START)
    .map((section) => {
      if (section.startsWith('  m_FloatCurves:'))
        return section.split(ITEM_START).filter(mayDriveParameter).join('');
      return /^ {2}m_(\w+Curves|ClipBindingConstant):/.test(section) ? '' : section;
    })
    .join('');
}

/** Reads a clip that Unity cuts from a model. Here the times of events and curves go from 0 to 1. */
export function readModelClip({ path, names, clips }: ModelMeta, id: string): Clip | undefined {
  const clip = clips.get(id);
  // With no clips set up, Unity imports each take whole, as a one-shot. With some, any other id is out of date.
  if (!clip)
    return clips.size > 0
      ? undefined
      : { kind: 'clip', name: nameIn(path, names.get(id)), file: path, loop: false };
  const [firstFrame, lastFrame] = [numberOf(clip.get('firstFrame')), numberOf(clip.get('lastFrame'))];
  const curves = listOf(clip.get('curves'));
  return {
    kind: 'clip',
    name: nameIn(path, textOf(clip.get('name'))),
    file: path,
    duration: Math.max(lastFrame - firstFrame, 0) / ASSUMED_FRAME_RATE,
    take: { name: textOf(clip.get('takeName')), firstFrame, lastFrame },
    ...readSettings((key) => clip.get(key)),
    events: listOf(clip.get('events')).map((event) => readEvent(event, (time) => time)),
    curves: new Map(
      curves.map((each) => [textOf(each.get('name')), readCurve(each.get('curve'), (time) => time)]),
    ),
  };
}

/** Both kinds of file have these settings: a `.meta` as `loopTime`, and an `.anim` as `m_LoopTime`. */
function readSettings(get: (key: string) => Field): Partial<Clip> {
  return {
    loop: flagOf(get('loopTime')),
    loopPose: flagOf(get('loopBlend')),
    mirror: flagOf(get('mirror')),
    cycleOffset: numberOf(get('cycleOffset')),
    hasReferencePose: flagOf(get('hasAdditiveReferencePose')),
    baked: { travel: flagOf(get('loopBlendPositionXZ')), turn: flagOf(get('loopBlendOrientation')) },
  };
}

/** A take that has only an exporter's stock name is named after its file, as in `Hero@Walk.fbx`. */
function nameIn(path: string, name = ''): string {
  return ['', 'mixamo.com', 'Take 001'].includes(name) ? stemOf(path).replace(/^.*@/, '') : name;
}

function readEvent(event: Field, placeOf: (time: number) => number): ClipEvent {
  return {
    name: textOf(event.get('functionName')),
    at: clamp01(placeOf(numberOf(event.get('time')))),
    data: {
      float: numberOf(event.get('floatParameter')),
      int: numberOf(event.get('intParameter')),
      string: textOf(event.get('data')),
    },
    passesObject: referenceOf(event.get('objectReferenceParameter')) !== null,
  };
}
