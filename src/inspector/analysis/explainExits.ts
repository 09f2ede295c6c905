import type { ConditionDefinition, Inspection, TransitionDefinition } from '../../index.js';
import { holds } from './conditions.js';
import { nameInLayer, type Exit, type StateOutline } from './outlineLayers.js';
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
   * `ready`: the next update takes it, or would if the layer were in this state.
   */
  readonly verdict: 'blocked' | 'waiting' | 'outranked' | 'ready';
}

/** In cycles: the rounding forgiven at an exit time. */
const TOLERANCE = 1e-8;

/** Says, for each way out of a state in order of priority, what stands in its way at this moment. */
export function explainExits(state: StateOutline, setup: Setup, inspection: Inspection): Explanation[] {
  const inspected = inspection.layers[state.layer];
  const layer = inspected.path === state.path ? inspected : null;
  const contenders: { definition: TransitionDefinition; due: boolean }[] = [];

  return state.exits.map((exit) => {
    const { definition } = exit;
    const conditions = (definition.when ?? []).map((each) => checkCondition(each, inspection));
    const timing = [
      checkExitTime(definition, state, setup, layer),
      checkWindow(definition, layer),
      checkFade(definition, layer),
    ].filter((check) => check !== null);
    const checks = [...conditions, ...timing];
    if (conditions.some(({ ok }) => !ok)) return { exit, checks, verdict: 'blocked' };

    const rival = contenders.find(
      (each) => each.due || isOpenWhenever(each.definition, definition, setup.loops(state)),
    );
    const due = timing.every(({ ok }) => ok);
    contenders.push({ definition, due });
    if (!rival) return { exit, checks, verdict: due ? 'ready' : 'waiting' };
    checks.push({ text: `outranked by ${describeRoute(rival.definition)}`, ok: false });
    return { exit, checks, verdict: 'outranked' };
  });
}

/** Whether the exit time and window of `rival` let it through whenever those of `other` do. */
export function isOpenWhenever(
  rival: TransitionDefinition,
  other: TransitionDefinition,
  loops: boolean,
): boolean {
  if (rival.during !== undefined && rival.during !== other.during) return false;
  if (rival.exitTime === undefined) return true;
  if (other.exitTime === undefined || other.exitTime < rival.exitTime) return false;
  return !loops || isWhole(other.exitTime - rival.exitTime);
}

function checkCondition(condition: ConditionDefinition, { parameters }: Inspection): Check {
  const name = typeof condition === 'string' ? condition : condition[0];
  const { type, value, expiresIn } = parameters.find((each) => each.name === name)!;
  if (typeof condition !== 'string') {
    return { text: describeCondition(condition, value), ok: holds(condition, value) };
  }
  const ok = value === true;
  if (type === 'bool') return { text: `${name} is ${ok}`, ok };
  const left = expiresIn === null ? '' : `, ${rounded(expiresIn)} s left`;
  return { text: ok ? `${name} is set${left}` : `${name} is not set`, ok };
}

function checkExitTime(
  { exitTime }: TransitionDefinition,
  state: StateOutline,
  setup: Setup,
  layer: Layer | null,
): Check | null {
  if (exitTime === undefined) return null;
  const reached = { text: `exit time ${exitTime} reached`, ok: true };
  if (setup.isTimeless(state)) return reached;
  if (!layer) return { text: `at exit time ${exitTime}`, ok: null };
  const { normalizedTime, finished } = layer.playheads.at(-1)!;
  // A finished one-shot's normalized time stays at 1, and hides how long it has held.
  if (finished && exitTime > 1) return { text: `holds its last frame until exit time ${exitTime}`, ok: null };
  const past = normalizedTime - exitTime;
  if (past >= -TOLERANCE && (!setup.loops(state) || isWhole(past))) return reached;
  const gate = rounded(exitTime + Math.max(0, Math.ceil(past)), 6);
  return { text: `waits for exit time ${gate}, now ${numberBeside(normalizedTime, gate)}`, ok: false };
}

function checkWindow({ during }: TransitionDefinition, layer: Layer | null): Check | null {
  if (during === undefined) return null;
  if (!layer) return { text: `during window ${during}`, ok: null };
  const ok = layer.openWindows.includes(during);
  return { text: ok ? `window ${during} is open` : `waits for window ${during}`, ok };
}

function checkFade({ from }: TransitionDefinition, layer: Layer | null): Check | null {
  const fade = layer?.transition;
  if (!fade || fade.interruptible || from === '*') return null;
  const text = `waits for the uninterruptible fade from ${nameInLayer(fade.from)}, now ${percent(fade.progress)}`;
  return { text, ok: false };
}

function isWhole(cycles: number): boolean {
  return Math.abs(cycles - Math.round(cycles)) <= TOLERANCE;
}
