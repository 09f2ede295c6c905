import type { AnimationClip } from 'three';
import type { UnityImport } from 'three-animator/unity';
import type { SourceFile } from '../../../character/files/SourceFile.js';
import { messageOf } from '../../../common/validation/messages.js';
import { isModelFile, type LoadedModel } from '../LoadedModel.js';
import { looseName } from '../looseName.js';
import type { ClipCut } from '../tuning/Tuning.js';
import { loadDrop, type DropOptions } from './loadDrop.js';

type UnityClip = UnityImport['clips'][number];

/** A `.meta` counts frames without their rate. These are the usual rates, the likeliest first. */
const FRAME_RATES = [30, 60, 24, 25, 120];
/** A take's length is known to about a frame and a half. */
const SLACK_SECONDS = 0.05;
const ANIM_NOTE =
  "The motion in Unity's .anim files is not played. Those clips are matched by name, or picked by hand.";

/** The name of the file that each imported clip came from. Loading that file again adds no clips to go by. */
const clipFiles = new WeakMap<AnimationClip, string>();

/** The model files that an imported controller's clips are in. */
export function listClipFiles(wanted: readonly UnityClip[], files: readonly SourceFile[]): SourceFile[] {
  return files.filter(({ path }) => isModelFile(path) && wanted.some(({ file }) => file === path));
}

/** Loads the model files that an imported controller's clips are in, and maps the controller's names to them. */
export async function loadUnityClips(
  wanted: readonly UnityClip[],
  files: readonly SourceFile[],
  onto: LoadedModel,
  options: DropOptions,
): Promise<{ loaded: LoadedModel; clipMap: Record<string, string>; cuts: ClipCut[]; notes: string[] }> {
  const models = listClipFiles(wanted, files);
  const entries: [string, string][] = [];
  const cuts: ClipCut[] = [];
  const notes = wanted.some(({ file = '' }) => /\.anim$/i.test(file)) ? [ANIM_NOTE] : [];
  let loaded = onto;
  for (const [index, file] of models.entries()) {
    const onProgress = (fraction: number) => options.onProgress((index + fraction) / models.length);
    const before = loaded.model.clips;
    try {
      const source = { name: file.path, data: await file.read() };
      loaded = await loadDrop(source, loaded, { ...options, onProgress, clipsOnly: true });
    } catch (error) {
      options.signal.throwIfAborted();
      notes.push(messageOf(error));
      continue;
    }
    const { clips } = loaded.model;
    for (const clip of clips) if (!before.includes(clip)) clipFiles.set(clip, file.name);
    for (const unityClip of wanted.filter((each) => each.file === file.path)) {
      const clip = findClip(unityClip, file.name, clips);
      const cut = clip && findCut(unityClip, clip);
      if (clip) entries.push([unityClip.name, (cut ?? clip).name]);
      else notes.push(`"${file.name}" has no animation that is named for "${unityClip.name}".`);
      if (cut) cuts.push(cut);
    }
  }
  return { loaded, clipMap: Object.fromEntries(entries), cuts, notes };
}

/**
 * A file's only clip, or the one named for the take, the clip or the file. If no import has had a clip from the file,
 * as when it was dropped by itself first, the latest of the model's clips with such a name is taken.
 */
function findClip(
  { name, take }: UnityClip,
  file: string,
  all: readonly AnimationClip[],
): AnimationClip | undefined {
  const fromFile = all.filter((clip) => clipFiles.get(clip) === file);
  if (fromFile.length === 1) return fromFile[0];
  const candidates = fromFile.length > 0 ? fromFile : all.toReversed();
  const names = [take?.name ?? name, file.replace(/\.\w+$/, ''), name].map(looseName);
  return names.flatMap((wanted) => candidates.filter((clip) => isNamed(clip, wanted, all))).at(0);
}

/** A file's `Idle` is called `Idle 2` on a model that has an `Idle` already. */
function isNamed({ name }: AnimationClip, wanted: string, all: readonly AnimationClip[]): boolean {
  const unnumbered = name.replace(/ \d+$/, '');
  const names = all.some((clip) => clip.name === unnumbered) ? [name, unnumbered] : [name];
  return names.map(looseName).includes(wanted);
}

/** The part of a take that Unity plays, unless that is all of it. */
function findCut({ name, take }: UnityClip, clip: AnimationClip): ClipCut | undefined {
  if (!take || take.lastFrame < take.firstFrame) return undefined;
  const { firstFrame, lastFrame } = take;
  const isWhole = (rate: number) => Math.abs((lastFrame - firstFrame) / rate - clip.duration) < SLACK_SECONDS;
  const rate = FRAME_RATES.find((each) => lastFrame / each < clip.duration + SLACK_SECONDS);
  if (!rate || FRAME_RATES.some(isWhole)) return undefined;
  return {
    name: `${name} (cut)`,
    clip: clip.name,
    from: Math.max(0, firstFrame) / rate,
    to: Math.max(0, lastFrame) / rate,
  };
}
