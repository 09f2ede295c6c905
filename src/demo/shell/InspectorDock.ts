import type { Subject } from './DemoScene.js';

/** The place beside the stage where the inspector opens. */
export class InspectorDock {
  readonly holding = false;
  show(_subject: Subject): void {}
}
