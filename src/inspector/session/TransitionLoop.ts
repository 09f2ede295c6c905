import type { Animator, Controller, TransitionDefinition } from '../../index.js';
import type { StateOutline } from '../analysis/outlineLayers.js';
import type { Setup } from '../analysis/Setup.js';
import { startsAt } from '../analysis/transitionSources.js';
import { isolateState } from './isolateState.js';
import type { Session } from './Session.js';

/** How long the destination plays after the fade, and the most that the source plays before it. */
const LEAD_SECONDS = 0.8;
/** Where a source with no exit time and no window is left. */
const DEFAULT_EXIT_TIME = 0.5;
/** A source that stands still never reaches its exit time. */
const MAX_WAIT_SECONDS = 5;

/** Poses the character with one transition, over and over, while the real animator plays on unseen. */
export class TransitionLoop {
  private twin: Animator | null = null;
  private controller: Controller | null = null;
  private secondsAfter = 0;

  constructor(
    private readonly session: Session,
    private readonly layer: string,
    readonly index: number,
  ) {}

  /** Plays on, and gives the loop's own layer as it now stands. Null if the transition is not in play. */
  advance(seconds: number): ReturnType<Animator['inspect']>['layers'][number] | null {
    const isOver =
      this.secondsAfter > LEAD_SECONDS || (this.twin?.time ?? 0) > MAX_WAIT_SECONDS + LEAD_SECONDS;
    if (isOver || this.controller !== this.session.animator.controller) this.restart();
    const { twin } = this;
    if (!twin) return null;
    twin.update(seconds);
    this.session.previewPose(twin.snapshot());
    return twin.inspect().layers.find(({ name }) => name === this.layer)!;
  }

  private restart(): void {
    const moment = this.session.moment();
    const { setup, inspection } = moment;
    this.controller = this.session.animator.controller;
    this.secondsAfter = 0;
    this.twin = null;
    const layer = setup.layers.findIndex(({ name }) => name === this.layer);
    const transition = setup.layers[layer]?.definition.transitions?.[this.index];
    const source = transition && sourceOf(transition, setup, layer, inspection.layers[layer].path);
    if (!source) return;
    const exitTime = exitTimeOf(transition, source);
    const { to, duration, ease, offset } = transition;
    const longest = Math.max(
      source.definition.length ?? 0,
      ...source.clips.map((clip) => setup.secondsOf(clip)),
    );
    const start = Math.max(0, exitTime - LEAD_SECONDS / (longest || 1));
    const twin = isolateState(moment, source, start, {
      from: source.name,
      to,
      exitTime,
      duration,
      ease,
      offset,
    });
    let leftAt: number | null = null;
    twin.observe(
      (message) => {
        if (message.type === 'transition' && message.index !== null)
          leftAt ??= message.time + message.duration;
        if (leftAt !== null) this.secondsAfter = message.time - leftAt;
      },
      { steps: true },
    );
    this.twin = twin;
  }
}

/** Of the states that the transition can leave, the current one if it is among them, or else one that has a clip. */
function sourceOf(
  transition: TransitionDefinition,
  setup: Setup,
  layer: number,
  current: string,
): StateOutline | undefined {
  const sources = setup.layers[layer].states.filter(({ name }) => startsAt(transition, name));
  const others = sources.filter(({ name }) => name !== transition.to);
  return (
    others.find(({ path }) => path === current) ?? others.find(({ clips }) => clips.length > 0) ?? sources[0]
  );
}

function exitTimeOf({ exitTime, during }: TransitionDefinition, { definition }: StateOutline): number {
  const opening = definition.windows?.find(({ name }) => name === during)?.from;
  return exitTime ?? opening ?? DEFAULT_EXIT_TIME;
}
