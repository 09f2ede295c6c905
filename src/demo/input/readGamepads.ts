const DEAD_ZONE = 0.1;

export interface PadState {
  x: number;
  y: number;
  /** The pressed buttons, numbered as in the standard layout. */
  readonly buttons: Set<number>;
}

/** All the connected pads as one: the left stick that is pushed furthest, and every button. */
export function readGamepads(state: PadState): void {
  state.x = state.y = 0;
  state.buttons.clear();
  // Missing outside secure contexts.
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (!pad) continue;
    const [x = 0, y = 0] = pad.axes;
    if (Math.hypot(x, y) > Math.max(DEAD_ZONE, Math.hypot(state.x, state.y))) Object.assign(state, { x, y });
    pad.buttons.forEach(({ pressed }, index) => pressed && state.buttons.add(index));
  }
}
