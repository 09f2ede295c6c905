import { tablesOf, toController } from '../controller/defineController.js';
import type { Controller } from '../controller/Names.js';
import type { Tables } from '../controller/tables.js';
import type { BaseAnimator } from '../playback/BaseAnimator.js';
import type { Layer } from '../playback/Layer.js';
import { Playback } from '../playback/Playback.js';
import { carryOver, checkReplacement, counterpart } from './carryOver.js';

const firstTables = new WeakMap<BaseAnimator, Tables>();

/**
 * Swaps in an edited controller, and ends any preview. Parameters, states, normalized times and listeners
 * stay; a layer whose state is gone starts again. It must keep the first controller's parameters, layers
 * and windows. If it is refused, nothing changes.
 */
export function setController(animator: BaseAnimator, edited: Controller): void {
  const { stage } = animator;
  stage.audience.refuse('setController');
  if (stage.disposed) return;
  const controller = toController(edited);
  const tables = tablesOf(controller);
  if (!firstTables.has(animator)) firstTables.set(animator, stage.playback.tables);
  checkReplacement(firstTables.get(animator)!, tables);
  const costume = animator.dress(controller);
  // The old playback must not pose the new body, whose clips are numbered differently.
  stage.body = stage.preview = null;
  for (const layer of stage.playback.layers) leaveWhatIsGone(animator, layer, tables);
  if (stage.disposed) return stage.audience.rethrow();
  const playback = new Playback(tables, costume.durations, stage.playback.addedEvents);
  carryOver(stage.playback, playback);
  stage.playback = playback;
  animator.wear(costume);
  animator.afterInput();
}

/** Closes the windows that the new tables lack, and runs the `exit` hooks if they lack the state itself. */
function leaveWhatIsGone({ stage, stepper }: BaseAnimator, layer: Layer, tables: Tables): void {
  const { announcer, hooks } = stepper.switcher;
  const { current, started, table } = layer;
  const state = counterpart(current.state, tables);
  announcer.closeAllWindows(layer, (open) => state?.windows.some(({ name }) => name === open));
  if (state || !started) return;
  const to = tables.layers.find(({ name }) => name === table.name)?.initial.path ?? table.name;
  const { time } = stage.playback;
  hooks.exit(current.state, 0, { from: current.state.path, to, time, interrupted: !current.finished });
}
