export { defineController } from './controller/defineController.js';
export { parseController } from './controller/parseController.js';
export { StateMachine } from './fsm/StateMachine.js';
export { StateEvent } from './playback/StateEvent.js';
export { Animator } from './rig/Animator.js';

export type {
  ConditionDefinition,
  ControllerDefinition,
  LayerDefinition,
  StateDefinition,
  TransitionDefinition,
} from './controller/definition.js';
export type { Controller, Names } from './controller/Names.js';
export type { Machine, State } from './fsm/State.js';
export type { BaseAnimator } from './playback/BaseAnimator.js';
export type { ClipInfo } from './playback/clips.js';
export type { Inspection } from './playback/inspect.js';
export type {
  AnimatorEvent,
  AnimatorMessage,
  StateChange,
  StateHooks,
  StateInfo,
} from './playback/messages.js';
export type { Snapshot } from './playback/snapshot.js';
export type { AnimatorOptions } from './rig/Fitting.js';
