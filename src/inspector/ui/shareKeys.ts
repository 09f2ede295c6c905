const MOVING_KEY = /^(Arrow\w+|Home|End|Page\w+)$/;
const PRESSING_KEY = /^( |Enter)$/;
const NUMBER_KEY = /^([\d.,+-]|Arrow\w+|Home|End|Enter|Backspace|Delete)$/;

/** Lets the page hear every key, but for the presses that operate the focused control. */
export function shareKeys(root: HTMLElement): void {
  for (const type of ['keydown', 'keyup'] as const) {
    // lil-gui stops every key event, which would leave a game's keys held down. Disable stopPropagation until the event has passed lil-gui.
    root.addEventListener(type, (event) => (event.stopPropagation = () => {}), { capture: true });
    root.addEventListener(type, (event) => {
      Reflect.deleteProperty(event, 'stopPropagation');
      if (type === 'keydown') shareKey(event);
    });
  }
  // Focus left by a click would turn the game's Space into a second click.
  root.addEventListener('click', ({ detail: clicks }) => {
    const focused = (root.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
    if (
      clicks > 0 &&
      focused &&
      !isTypedIn(focused) &&
      !focused.matches('select, canvas, [role=application] *')
    )
      focused.blur();
  });
  let pointing = false;
  root.addEventListener('pointerdown', () => (pointing = true));
  root.addEventListener('keydown', () => (pointing = false));
  root.addEventListener('change', ({ target }) => {
    if (
      pointing &&
      target instanceof HTMLElement &&
      !isTypedIn(target) &&
      !target.closest('[role=application]')
    )
      target.blur();
  });
}

function shareKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey } = event;
  const target = event.target as HTMLElement;
  if (isTypedIn(target) && target.matches('[data-number]:not([role=application] *)')) {
    if (NUMBER_KEY.test(key)) event.stopPropagation();
    // A letter is no part of a number: the user has gone back to playing.
    else if (key.length === 1 && !ctrlKey && !metaKey) target.blur();
  } else if (isTypedIn(target) || event.defaultPrevented || operates(target, key)) {
    event.stopPropagation();
  }
}

function operates(target: HTMLElement, key: string): boolean {
  if (PRESSING_KEY.test(key)) return target.matches('button, select, [type=checkbox]');
  return MOVING_KEY.test(key) && target.matches('select, [type=range]');
}

function isTypedIn(target: Element): boolean {
  return target.matches('input:is([type=text], [type=search])');
}
