import { Button } from './Button.js';
import { createHints } from './createHints.js';
import { showDevice } from './device.js';
import type { Keyboard } from './Keyboard.js';
import { readGamepads, type PadState } from './readGamepads.js';
import type { ActionBinding, ControlScheme } from './scheme.js';
import { TouchStick } from './TouchStick.js';

interface Surroundings {
  readonly keyboard: Keyboard;
  readonly canvas: HTMLElement;
  readonly hud: HTMLElement;
  readonly signal: AbortSignal;
}

const DIRECTIONS = [
  { x: -1, y: 0, keys: ['KeyA', 'ArrowLeft'], pad: [14] },
  { x: 1, y: 0, keys: ['KeyD', 'ArrowRight'], pad: [15] },
  { x: 0, y: -1, keys: ['KeyW', 'ArrowUp'], pad: [12] },
  { x: 0, y: 1, keys: ['KeyS', 'ArrowDown'], pad: [13] },
];

/** A scene's controls: keyboard, mouse, gamepad and touch, read as one stick and some actions. */
export class Controls<Action extends string> {
  private readonly view = Object.assign(document.createElement('div'), { className: 'controls' });
  private readonly bound: { button: Button; binding: ActionBinding }[] = [];
  private readonly actions = new Map<string, Button>();
  private readonly directions: { x: number; y: number; button: Button }[] = [];
  private readonly pad: PadState = { x: 0, y: 0, buttons: new Set() };
  private readonly touchStick: TouchStick | null = null;
  private readonly sideways: boolean;

  constructor(
    scheme: ControlScheme<Action>,
    private readonly surroundings: Surroundings,
  ) {
    this.sideways = scheme.stick?.axes === 'x';
    if (scheme.stick) {
      for (const { x, y, ...binding } of DIRECTIONS.slice(0, this.sideways ? 2 : 4)) {
        this.directions.push({ x, y, button: this.bind(binding) });
      }
      this.touchStick = new TouchStick(surroundings.canvas, surroundings.signal);
      this.view.append(this.touchStick.view);
    }
    for (const [name, binding] of Object.entries<ActionBinding>(scheme.actions)) {
      const button = this.bind(binding);
      this.actions.set(name, button);
      if (binding.touch) this.addTouchButton(name, binding.label, button);
    }
    this.view.append(createHints(scheme));
    surroundings.hud.append(this.view);
  }

  /** x is to the right and y is down the screen. Its length is at most 1. */
  get move(): { x: number; y: number } {
    let x = this.pad.x + (this.touchStick?.x ?? 0);
    let y = this.sideways ? 0 : this.pad.y + (this.touchStick?.y ?? 0);
    for (const direction of this.directions) {
      if (!direction.button.held) continue;
      x += direction.x;
      y += direction.y;
    }
    const excess = Math.max(1, Math.hypot(x, y));
    return { x: x / excess, y: y / excess };
  }

  /** True in the one step that follows a press. */
  pressed(action: Action): boolean {
    return this.actions.get(action)!.pressed;
  }

  held(action: Action): boolean {
    return this.actions.get(action)!.held;
  }

  /** Shows or hides the hints and the touch controls. */
  setVisible(visible: boolean): void {
    if (this.view.hidden === visible) this.view.hidden = !visible;
  }

  /** The shell calls this once a frame, since gamepads send no events. */
  poll(): void {
    const { pad } = this;
    readGamepads(pad);
    if (pad.buttons.size > 0 || Math.hypot(pad.x, pad.y) > 0.5) showDevice('pad');
    for (const { button, binding } of this.bound) {
      for (const index of binding.pad ?? []) button.set(index, pad.buttons.has(index));
    }
  }

  /** The shell calls this after each step. */
  forgetPresses(): void {
    for (const { button } of this.bound) button.pressed = false;
  }

  private bind(binding: ActionBinding): Button {
    const { keyboard, canvas, signal } = this.surroundings;
    const button = new Button();
    this.bound.push({ button, binding });
    keyboard.bind(binding.keys ?? [], (down, code) => button.set(code, down), signal);
    if (binding.click) this.bindPointer(canvas, button, (event) => event.pointerType === 'mouse');
    return button;
  }

  private addTouchButton(action: string, textContent: string | undefined, button: Button): void {
    const view = Object.assign(document.createElement('button'), {
      className: 'touch-button',
      textContent,
      tabIndex: -1,
    });
    view.dataset.action = action;
    this.view.append(view);
    this.bindPointer(view, button, () => true);
  }

  private bindPointer(target: HTMLElement, button: Button, accepts: (event: PointerEvent) => boolean): void {
    const { signal } = this.surroundings;
    const set = (event: PointerEvent, down: boolean) => button.set(`pointer ${event.pointerId}`, down);
    target.addEventListener(
      'pointerdown',
      (event) => event.button === 0 && accepts(event) && set(event, true),
      {
        signal,
      },
    );
    for (const type of ['pointerup', 'pointercancel'] as const) {
      addEventListener(type, (event) => set(event, false), { signal, capture: true });
    }
  }
}
