import { clickWithAnyFinger } from './clickWithAnyFinger.js';
import { watchDevice } from './device.js';
import { Gamepads } from './Gamepads.js';
import { Keyboard } from './Keyboard.js';
import { ignoreStrayClicks } from './menus/ignoreStrayClicks.js';
import { MashGuard } from './menus/MashGuard.js';
import { MenuNavigator } from './menus/MenuNavigator.js';

/** The page's input devices. They work its menus, and each scene's `Controls` reads what is left for play. */
export class Input {
  readonly menus = new MenuNavigator();
  readonly guard: MashGuard;
  readonly keyboard: Keyboard;
  readonly gamepads: Gamepads;

  /** `onPadUse` stands in for the events that a pad does not send. */
  constructor(
    readonly canvas: HTMLElement,
    onPadUse: () => void,
  ) {
    watchDevice();
    clickWithAnyFinger();
    ignoreStrayClicks();
    this.guard = new MashGuard(canvas);
    this.keyboard = new Keyboard(this.menus, this.guard);
    this.gamepads = new Gamepads(this.menus, this.guard, onPadUse);
  }
}
