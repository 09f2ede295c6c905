import type { Object3D } from 'three';
import type { Controls } from '../input/Controls.js';
import type { ControlScheme } from '../input/scheme.js';
import type { DemoCharacter } from './DemoCharacter.js';
import type { Subject } from './DemoScene.js';
import type { Shell } from './Shell.js';

/**
 * What the shell gives to one scene. A scene that is left is kept as it stands, and shown again on return.
 * Meanwhile it is neither simulated nor drawn, and whatever was made through this context lies idle.
 */
export interface SceneContext {
  readonly shell: Shell;
  /** The player's character at this moment. */
  readonly character: DemoCharacter;
  /** A layer of HTML over the canvas. */
  readonly hud: HTMLElement;
  /** Aborts when the scene is destroyed: left while it still loads, or restarted after an error. */
  readonly signal: AbortSignal;
  /** Runs `connect` now and at each return, with a signal that aborts on leaving. Use it to listen outside `hud`. */
  whileShown(connect: (signal: AbortSignal) => void): void;
  /** Binds keys, mouse, gamepad and touch, and shows them on screen. */
  controls<Action extends string>(scheme: ControlScheme<Action>): Controls<Action>;
  /** Draws this object and its bones between their last two steps. Returns its own undo. */
  smooth(object: Object3D): () => void;
  /** Opens the inspector on this character. */
  inspect(subject: Subject): void;
  /** Opens the inspector's editor on this character. */
  edit(subject: Subject): void;
}
