import { Animator, type ClipInfo, type Controller, type Inspection, type Snapshot } from '../../index.js';
import { outlineLayers, type LayerOutline, type StateOutline } from './outlineLayers.js';

/** A controller and the lengths of its clips. That is enough to read a snapshot without the animator that wrote it. */
export class Setup {
  private readonly durations: ReadonlyMap<string, number>;
  private outline: readonly LayerOutline[] | null = null;
  private statesByPath: ReadonlyMap<string, StateOutline> | null = null;
  private twin: Animator | null = null;

  constructor(
    readonly controller: Controller,
    readonly clips: readonly ClipInfo[],
    readonly unboundTracks: Inspection['unboundTracks'],
  ) {
    this.durations = new Map(clips.map(({ name, duration }) => [name, duration]));
  }

  get layers(): readonly LayerOutline[] {
    return (this.outline ??= outlineLayers(this.controller, this.createTwin().inspect()));
  }

  state(path: string): StateOutline | undefined {
    this.statesByPath ??= new Map(
      this.layers.flatMap(({ states }) => states.map((each) => [each.path, each])),
    );
    return this.statesByPath.get(path);
  }

  secondsOf(clip: string): number {
    return this.durations.get(clip) ?? 0;
  }

  /** Empty and zero-length states are finished on entry. */
  isTimeless(state: StateOutline): boolean {
    return state.clips.every((clip) => this.secondsOf(clip) === 0);
  }

  loops(state: StateOutline): boolean {
    return state.definition.loop !== false && !this.isTimeless(state);
  }

  /** A logic-only animator restored to the snapshot. It is reused, so read it before the next call. */
  twinAt(snapshot: Snapshot): Animator {
    this.twin ??= this.createTwin();
    this.twin.restore(snapshot);
    return this.twin;
  }

  private createTwin(): Animator {
    return new Animator(null, this.clips, this.controller);
  }
}
