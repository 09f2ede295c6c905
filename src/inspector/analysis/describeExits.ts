import type { BaseAnimator, ConditionDefinition, Inspection, TransitionDefinition } from '../../index.js';
import {
  explainConditions,
  explainExits,
  traceRetry,
  type ExitVerdict,
  type StateVerdicts,
} from '../../tools/internal.js';
import { isOpenWhenever } from './isOpenWhenever.js';
import { nameInLayer, type Exit } from './outlineLayers.js';
import type { Setup } from './Setup.js';
import { describeCondition, describeRoute, numberBeside, percent, rounded } from './wording.js';

type Layer = Inspection['layers'][number];

export interface Check {
  readonly text: string;
  /** Null for what cannot be told now, such as the exit time of a state that is not playing. */
  readonly ok: boolean | null;
}

export interface Explanation {
  readonly exit: Exit;
  readonly checks: readonly Check[];
  /**
   * `blocked`: a condition fails. `waiting`: only its time has not come. `outranked`: another goes first.
   * `cycle`: it would lead the layer round in a circle. `ready`: the next update takes it, or would if the
   * layer were in this state.
   */
  readonly verdict: 'blocked' | 'waiting' | 'outranked' | 'cycle' | 'ready';
  /** The ways out of the junction that it leads to, if it leads to one. */
  readonly onward: readonly Explanation[];
}

/** A junction can lead to several more, so the list stops growing at this depth. */
const MAX_JUNCTION_DEPTH = 4;

/** Puts playback's own verdicts on the ways out of states into words, for one moment of one animator. */
export class ExitExplainer {
  private readonly routes: readonly (readonly StateVerdicts[])[];

  constructor(
    private readonly animator: BaseAnimator,
    private readonly setup: Setup,
    private readonly inspection: Inspection,
  ) {
    this.routes = explainExits(animator);
  }

  /** Each way out of a state, in order of priority. */
  explain(path: string): Explanation[] {
    const route = this.routes[this.setup.state(path)!.layer];
    return this.describe(route[0].path === path ? route : [explainConditions(this.animator, path)], []);
  }

  /** `route` starts at the state to describe, and `before` lists those that led to it. */
  private describe(
    [{ path, exits }, ...rest]: readonly StateVerdicts[],
    before: readonly string[],
  ): Explanation[] {
    const state = this.setup.state(path)!;
    const inspected = this.inspection.layers[state.layer];
    const playing = before.length === 0 && inspected.path === path ? inspected : null;
    const contenders: { definition: TransitionDefinition; isDue: boolean }[] = [];
    return exits.map((verdict) => {
      const definition = this.setup.layers[state.layer].definition.transitions![verdict.index];
      const exit = { index: verdict.index, to: verdict.to, definition };
      const conditions = (definition.when ?? []).map((each, c) =>
        checkCondition(each, verdict.conditions[c], this.inspection),
      );
      const timing = checkTiming(definition, verdict, playing, this.setup.loops(state));
      const onward = this.describeJunction(verdict, rest, [...before, path]);
      const say = (word: Explanation['verdict'], ...more: Check[]): Explanation => ({
        exit,
        checks: [...conditions, ...timing, ...more],
        verdict: word,
        onward,
      });
      const rival = contenders.find(
        (each) => each.isDue || isOpenWhenever(each.definition, definition, this.setup.loops(state)),
      );
      if (verdict.conditions.includes(false)) return say('blocked');

      const isDue = timing.every(({ ok }) => ok);
      if (verdict.timing?.fade !== false) contenders.push({ definition, isDue });
      if (verdict.outcome === 'stopped') return say('cycle', this.checkStopped(state.layer, before));
      if (verdict.outcome === 'taken') return describeTaken(path, rest, say);
      if (rival)
        return say('outranked', { text: `outranked by ${describeRoute(rival.definition)}`, ok: false });
      return say(isDue ? 'ready' : 'waiting');
    });
  }

  private describeJunction(
    { to, outcome }: ExitVerdict,
    rest: readonly StateVerdicts[],
    before: readonly string[],
  ): Explanation[] {
    if (before.includes(to) || before.length > MAX_JUNCTION_DEPTH) return [];
    const destination = explainConditions(this.animator, to);
    if (!destination.isJunction) return [];
    return this.describe(outcome === 'taken' ? rest : [destination], before);
  }

  private checkStopped(layer: number, before: readonly string[]): Check {
    const cycle = before.length === 0 ? traceRetry(this.animator)[layer] : [];
    const round = cycle.length > 1 ? `: ${cycle.map(nameInLayer).join(' → ')}` : '';
    return { text: `stopped by the guard against cycles${round}`, ok: false };
  }
}

/** A transition is taken. `rest` starts at its destination, and ends where the layer comes to rest. */
function describeTaken(
  from: string,
  rest: readonly StateVerdicts[],
  say: (word: Explanation['verdict'], ...more: Check[]) => Explanation,
): Explanation {
  const names = rest.map(({ path }) => nameInLayer(path));
  if (rest.length < 2) return say('ready');
  const comesBack =
    rest.at(-1)!.path === from && rest.at(-1)!.exits.some(({ outcome }) => outcome === 'stopped');
  if (comesBack) return say('cycle', { text: `comes straight back: ${names.join(' → ')}`, ok: false });
  return say('ready', { text: `goes on to ${names.slice(1).join(' → ')}`, ok: true });
}

function checkCondition(condition: ConditionDefinition, ok: boolean, { parameters }: Inspection): Check {
  const name = typeof condition === 'string' ? condition : condition[0];
  const { type, value, expiresIn, target = value } = parameters.find((each) => each.name === name)!;
  if (typeof condition !== 'string') {
    const heading = target === value ? '' : `, on its way to ${rounded(Number(target))}`;
    return { text: describeCondition(condition, value) + heading, ok };
  }
  if (type === 'bool') return { text: `${name} is ${ok}`, ok };
  if (!ok) return { text: value ? `${name} is used up by then` : `${name} is not set`, ok };
  return { text: `${name} is set${expiresIn === null ? '' : `, ${rounded(expiresIn)} s left`}`, ok };
}

/** `playing` is the layer, if this is its current state. */
function checkTiming(
  { exitTime, during }: TransitionDefinition,
  { timing }: ExitVerdict,
  playing: Layer | null,
  loops: boolean,
): Check[] {
  const checks: Check[] = [];
  if (exitTime !== undefined) {
    const text = timing?.exitTime ? `exit time ${exitTime} reached` : describeWait(exitTime, playing, loops);
    checks.push({ text, ok: timing && timing.exitTime });
  }
  if (during !== undefined) {
    const text = !timing
      ? `during window ${during}`
      : timing.window
        ? `window ${during} is open`
        : `waits for window ${during}`;
    checks.push({ text, ok: timing && timing.window });
  }
  if (timing?.fade === false) {
    const fade = playing?.transition;
    const which = fade ? ` from ${nameInLayer(fade.from)}, now ${percent(fade.progress)}` : '';
    checks.push({ text: `waits for the uninterruptible fade${which}`, ok: false });
  }
  return checks;
}

function describeWait(exitTime: number, playing: Layer | null, loops: boolean): string {
  if (!playing) return `at exit time ${exitTime}`;
  const { normalizedTime, finished } = playing.playheads.at(-1)!;
  // A finished one-shot's normalized time stays at 1, and hides how long it has held.
  if (finished) return `holds its last frame until exit time ${exitTime}`;
  const gate = rounded(exitTime + (loops ? Math.max(0, Math.ceil(normalizedTime - exitTime)) : 0), 6);
  return `waits for exit time ${gate}, now ${numberBeside(normalizedTime, gate)}`;
}
