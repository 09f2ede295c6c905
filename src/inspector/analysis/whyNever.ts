import type { TransitionDefinition } from '../../index.js';
import { canHoldAlone } from './canHoldAlone.js';
import { isOpenWhenever } from './isOpenWhenever.js';
import { isWithin, type Exit, type LayerOutline, type StateOutline } from './outlineLayers.js';
import type { Setup } from './Setup.js';
import { describeRoute, describeTerms } from './wording.js';

/** The `'*'` transitions that can beat all before them. Proved once here, they need no proof for each state. */
export function unrivalledFromAnyState(
  { definition }: LayerOutline,
  { controller }: Setup,
): Set<TransitionDefinition> {
  const fromAny = (definition.transitions ?? []).filter(({ from }) => from === '*');
  return new Set(fromAny.filter((each, i) => canHoldAlone(each, fromAny.slice(0, i), controller.parameters)));
}

/** Why this way out of this state is never taken, or null if it can be. */
export function whyNever(
  exit: Exit,
  state: StateOutline,
  setup: Setup,
  unrivalled: ReadonlySet<TransitionDefinition>,
): string | null {
  const { definition } = exit;
  const { during } = definition;
  if (
    during !== undefined &&
    !isClipWindow(during, setup) &&
    !state.definition.windows?.some(({ name }) => name === during)
  ) {
    return `${state.name} has no window ${during}`;
  }
  const beaten = unrivalled.has(definition) ? null : whyBeaten(exit, state, setup);
  if (beaten) return beaten;
  const sooner = soonerExit(definition, state, setup);
  return sooner && `${describeRoute(sooner)} (${describeTerms(sooner)}) has always left by then`;
}

function whyBeaten(exit: Exit, state: StateOutline, setup: Setup): string | null {
  const { definition } = exit;
  const { parameters } = setup.controller;
  const rivals = state.exits
    .slice(0, state.exits.indexOf(exit))
    .map((each) => each.definition)
    .filter((rival) => isOpenWhenever(rival, definition, setup.loops(state)));
  if (canHoldAlone(definition, rivals, parameters)) return null;
  if (!canHoldAlone(definition, [], parameters)) return 'its conditions contradict each other';
  // A fade that lets its source's transitions in leaves its own out, so one that it shadows gets its turn.
  if (rivals.some(({ interruptible }) => typeof interruptible === 'string')) return null;
  const single = rivals.find((rival) => !canHoldAlone(definition, [rival], parameters));
  if (single) return `${describeRoute(single)} (${describeTerms(single)}) always goes first`;
  return `one of ${rivals.map(describeRoute).join('; ')} always goes first`;
}

/** A transition with no condition that leaves the state before this one's exit time or window comes. */
function soonerExit(
  { exitTime = 0, during }: TransitionDefinition,
  state: StateOutline,
  setup: Setup,
): TransitionDefinition | null {
  const { speed = 1, windows = [], time } = state.definition;
  // A parameter can move the state's time to any place at once.
  if (time !== undefined) return null;
  const forwards = typeof speed === 'number' && speed > 0 && !isClipWindow(during, setup);
  const openings = windows.filter(({ name }) => forwards && name === during).map(({ from }) => from);
  const earliest = Math.max(exitTime, openings.length > 0 ? Math.min(...openings) : 0);
  if (earliest === 0) return null;
  const sooner = state.exits.find(
    ({ definition: each }) =>
      !each.when?.length && each.during === undefined && (each.exitTime ?? 0) < earliest,
  )?.definition;
  if (!sooner || setup.isTimeless(state)) return null;
  // A late start, or a fade that holds every exit back, can carry the state past the sooner one.
  const { name: layer, definition } = setup.layers[state.layer];
  const canPass = definition.transitions!.some(
    ({ to, offset = 0, interruptible = true, ordered }) =>
      interruptible !== true ||
      ordered ||
      ((offset === 'sync' || offset > (sooner.exitTime ?? 0)) && isWithin(state.path, `${layer}.${to}`)),
  );
  return canPass ? null : sooner;
}

/** `setClips` can give any state any clip, so a clip's window may open in any of them. */
function isClipWindow(window: string | undefined, { controller }: Setup): boolean {
  return Object.values(controller.clipWindows ?? {}).some((windows) =>
    windows.some(({ name }) => name === window),
  );
}
