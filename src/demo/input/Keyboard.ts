type KeyListener = (down: boolean, code: string) => void;

const OPERATING_KEYS = /^(Space|Enter|NumpadEnter|Arrow\w+)$/;
const EDITING_KEYS = /^(Enter|NumpadEnter|Escape|Arrow\w+)$/;
const NOT_TYPED_IN = /^(button|checkbox|color|file|radio|range)$/;

/** Keys by `event.code`, shared fairly between play and whichever control has the focus. */
export class Keyboard {
  private readonly bindings = new Set<{ codes: readonly string[]; listener: KeyListener }>();
  private readonly down = new Set<string>();
  /** The focus was last moved with Tab, not with a pointer. */
  private tabbing = false;

  constructor() {
    // Capturing, because lil-gui stops its key events from bubbling.
    addEventListener('keydown', (event) => this.press(event), { capture: true });
    addEventListener('keyup', (event) => this.release(event.code), { capture: true });
    addEventListener('pointerdown', () => (this.tabbing = false), { capture: true });
    addEventListener('blur', () => this.releaseAll());
    document.addEventListener('visibilitychange', () => this.releaseAll());
  }

  bind(codes: readonly string[], listener: KeyListener, signal?: AbortSignal): void {
    if (signal?.aborted) return;
    const binding = { codes, listener };
    this.bindings.add(binding);
    signal?.addEventListener('abort', () => this.bindings.delete(binding));
  }

  private press(event: KeyboardEvent): void {
    const { code } = event;
    if (code === 'Tab') this.tabbing = true;
    // On macOS a key released while Command is down sends no keyup.
    if (event.metaKey) this.releaseAll();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [target] = event.composedPath();
    if (this.belongsTo(target, code)) return;
    if (![...this.bindings].some(({ codes }) => codes.includes(code))) return;
    event.preventDefault();
    event.stopPropagation();
    // The player is back at play. Left in focus, a button would be clicked by Space, and a number take the arrows.
    if (target instanceof HTMLElement && (!this.tabbing || isTypedIn(target))) target.blur();
    if (this.down.has(code)) return;
    this.down.add(code);
    this.tell(code, true);
  }

  private belongsTo(target: EventTarget, code: string): boolean {
    if (!(target instanceof Element) || target === document.body) return false;
    // In a list, letters jump to an option.
    if (target instanceof HTMLSelectElement) return this.tabbing && code !== 'Escape';
    if (!isTypedIn(target)) return this.tabbing && OPERATING_KEYS.test(code);
    const takesNumbers = target.matches('[type=number], .lil-number input');
    return !takesNumbers || EDITING_KEYS.test(code);
  }

  private release(code: string): void {
    if (this.down.delete(code)) this.tell(code, false);
  }

  private releaseAll(): void {
    for (const code of this.down) this.release(code);
  }

  private tell(code: string, down: boolean): void {
    for (const { codes, listener } of this.bindings) if (codes.includes(code)) listener(down, code);
  }
}

function isTypedIn(target: Element): boolean {
  if (target instanceof HTMLInputElement) return !NOT_TYPED_IN.test(target.type);
  return target instanceof HTMLTextAreaElement;
}
