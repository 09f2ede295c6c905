import { UniqueNames } from '../../character/base/UniqueNames.js';
import type { ControllerDefinition } from '../../controller/definition.js';
import type { Clip } from '../mecanim/graph.js';
import type { Report } from '../report/Report.js';

/** A clip that the imported controller plays. */
export interface UnityClip {
  /** The controller's name for it. */
  readonly name: string;
  /** Seconds. For a clip in a model it is an estimate, at 30 frames a second. */
  readonly duration?: number;
  /** The path of the `.anim` file or the model that holds it. */
  readonly file?: string;
  /** The animation in that model, and the frames of it that Unity cuts the clip from. */
  readonly take?: { readonly name: string; readonly firstFrame: number; readonly lastFrame: number };
}

/** Names the clips. Unity tells them apart by their files, and we by their names. */
export class ClipTable {
  private readonly names = new Map<Clip, string>();
  private readonly played = new Map<string, Clip>();

  constructor(
    clips: readonly Clip[],
    private readonly report: Report,
  ) {
    const unique = new UniqueNames(' ');
    // Real names are handed out before those that were made from states' names.
    for (const clip of [...clips.filter(({ file }) => file), ...clips.filter(({ file }) => !file)]) {
      this.names.set(clip, unique.take(clip.name || 'Clip'));
    }
  }

  get list(): UnityClip[] {
    return Array.from(this.played, ([name, { duration, file, take }]) => ({
      name,
      ...(duration !== undefined && { duration }),
      ...(file && { file }),
      ...(take && { take }),
    }));
  }

  /** The events and curves of the clips that are played. */
  get marks(): Pick<ControllerDefinition, 'clipEvents' | 'clipCurves'> {
    const clips = [...this.played];
    const events = clips.flatMap(([clip, { events = [] }]) => {
      const named = events.filter(({ name }) => name).map(({ name, at, data }) => ({ name, at, data }));
      return named.length > 0 ? [[clip, named] as const] : [];
    });
    const curves = clips.flatMap(([clip, { curves = [] }]) => {
      const keyed = [...curves].filter(([, points]) => points.length > 0);
      return keyed.length > 0 ? [[clip, Object.fromEntries(keyed)] as const] : [];
    });
    return {
      ...(events.length > 0 && { clipEvents: Object.fromEntries(events) }),
      ...(curves.length > 0 && { clipCurves: Object.fromEntries(curves) }),
    };
  }

  /** Returns the clip's name, and counts it as played. */
  play(clip: Clip, owner: string): string {
    const name = this.names.get(clip)!;
    if (!clip.file) {
      this.report.note(
        owner,
        "A clip's file or .meta is missing, so the clip is named after its state, and has no length or events. " +
          'It is taken to loop unless the state ends by an exit time.',
      );
    }
    if (!this.played.has(name)) this.noteDifferences(clip, name);
    this.played.set(name, clip);
    return name;
  }

  private noteDifferences(clip: Clip, name: string): void {
    const { name: ownName, file, take, loop, loopPose, events = [], curves } = clip;
    const note = (sentence: string): void => this.report.note(name, sentence);
    if (file && name !== ownName)
      note(`This clip is renamed from "${ownName}", since another has that name.`);
    if (take)
      note("A .meta gives a clip's frames but not their rate, so its duration here assumes 30 a second.");
    if (loop && loopPose)
      note("Loop Pose is not carried over, so the clip's last frame must match its first.");
    if (events.some((event) => !event.name))
      note('An event of this clip names no function, and is left out.');
    if (events.some((event) => event.passesObject))
      note('An event of this clip passes a Unity object, which is left out.');
    if (curves?.size) {
      note(
        "In Unity this clip's curves set the parameters of their names. Here animator.curve(name) gives the value, for you to set.",
      );
    }
  }
}
