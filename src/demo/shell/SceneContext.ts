import type { Object3D } from 'three';
import type { Controls } from '../input/Controls.js';
import type { ControlScheme } from '../input/scheme.js';
import type { DemoCharacter } from './DemoCharacter.js';
import type { Subject } from './DemoScene.js';
import type { Shell } from './Shell.js';

/** What one visit to a scene is given. All that is made through it is undone on leaving. */
export interface SceneContext {
  readonly shell: Shell;
  /** The player's character at this moment. */
  readonly character: DemoCharacter;
  /** A layer of HTML over the canvas. */
  readonly hud: HTMLElement;
  /** Aborts on leaving. */
  readonly signal: AbortSignal;
  /** Binds keys, mouse, gamepad and touch, and shows them on screen. */
  controls<Action extends string>(scheme: ControlScheme<Action>): Controls<Action>;
  /** Draws this object and its bones between their last two steps. Returns its own undo. */
  smooth(object: Object3D): () => void;
  /** Opens the inspector on this character. */
  inspect(subject: Subject): void;
}
