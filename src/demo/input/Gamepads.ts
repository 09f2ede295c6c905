import { showDevice } from './device.js';
import type { Direction } from './menus/findNeighbour.js';
import type { MashGuard } from './menus/MashGuard.js';
import type { MenuNavigator } from './menus/MenuNavigator.js';
import { openMenu, openOverlay } from './menus/queries.js';
import { IDLE_PAD, PAD, readGamepads, type PadState } from './readGamepads.js';

const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
/** The stick starts a move in a menu past the first push, and holds it down to the second. */
const MENU_PUSH = { start: 0.5, hold: 0.3 };
/** A held direction repeats, as a held key does. */
const REPEAT_SECONDS = { first: 0.45, later: 0.15 };

/** The gamepads, shared between the menus and play. A press that a menu takes is hidden from play. */
export class Gamepads {
  /** What is left for play. */
  state = IDLE_PAD;
  private wasDown = IDLE_PAD.buttons;
  private readonly taken = new Set<number>();
  private direction: Direction | undefined;
  private secondsToRepeat = Infinity;

  /** `onUse` runs at each press, since pads send no events of their own. */
  constructor(
    private readonly menus: MenuNavigator,
    private readonly guard: MashGuard,
    private readonly onUse: () => void,
  ) {}

  /** `steers` is false in a scene with no controls, where the whole page is the menu. */
  poll(seconds: number, steers: boolean): void {
    const pad = readGamepads();
    const pressed = [...pad.buttons].filter((button) => !this.wasDown.has(button));
    const direction = directionOf(pad, this.direction ? MENU_PUSH.hold : MENU_PUSH.start);
    this.wasDown = pad.buttons;
    for (const button of this.taken) if (!pad.buttons.has(button)) this.taken.delete(button);
    if (pressed.length > 0 || direction !== this.direction) {
      showDevice('pad');
      this.onUse();
    }

    const inMenu = (pressed.length > 0 || direction !== undefined) && (!steers || openMenu() !== null);
    this.moveFocus(direction, inMenu && !this.guard.active, seconds);
    if (inMenu) for (const button of pressed) if (this.pressInMenu(button)) this.taken.add(button);
    const buttons = [...pad.buttons].filter((button) => !this.taken.has(button));
    this.state = inMenu && openOverlay() ? IDLE_PAD : { ...pad, buttons: new Set(buttons) };
  }

  /** A direction that was already held when the menu appeared is steering, and moves nothing. */
  private moveFocus(direction: Direction | undefined, inMenu: boolean, seconds: number): void {
    const isNew = direction !== this.direction;
    this.direction = direction;
    this.secondsToRepeat -= seconds;
    if (!direction || !inMenu) {
      this.secondsToRepeat = Infinity;
    } else if (isNew || this.secondsToRepeat <= 0) {
      this.secondsToRepeat = isNew ? REPEAT_SECONDS.first : REPEAT_SECONDS.later;
      this.menus.move(direction);
    }
  }

  /** Tells whether the menu took the press. */
  private pressInMenu(button: number): boolean {
    const isCovered = openOverlay() !== null;
    if (button === PAD.a) return this.guard.blocksPress() || this.menus.accept() || isCovered;
    if (button === PAD.b) return this.guard.blocksPress() || this.menus.back();
    return isCovered;
  }
}

function directionOf({ x, y, buttons }: PadState, minPush: number): Direction | undefined {
  const pressed = DIRECTIONS.find((direction) => buttons.has(PAD[direction]));
  if (pressed || Math.hypot(x, y) < minPush) return pressed;
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? 'left' : 'right';
  return y < 0 ? 'up' : 'down';
}
