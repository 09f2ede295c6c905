const FOCUSABLE = 'a[href], button, input, select, summary, [role=tab]';

/** The popover or dialog that lies over the page, if one does. */
export function openOverlay(): HTMLElement | null {
  return document.querySelector('dialog[open]') ?? document.querySelector(':popover-open');
}

/** The overlay, or else the scene's own menu if it is showing. */
export function openMenu(): HTMLElement | null {
  return (
    openOverlay() ?? [...document.querySelectorAll<HTMLElement>('[data-menu]')].find(hasControls) ?? null
  );
}

export function isShown(target: Element): boolean {
  return target.getClientRects().length > 0 && getComputedStyle(target).visibility === 'visible';
}

/** The controls under a root that can be worked now. */
export function controlsIn(root: Element, selector = FOCUSABLE): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(selector)].filter(
    (control) => !control.matches(':disabled, .touch-button, [inert] *') && isShown(control),
  );
}

/** Where a control is seen. A styled radio button or file input is hidden, and its label stands for it. */
export function boxOf(control: Element): DOMRect {
  return (control.closest('label') ?? control).getBoundingClientRect();
}

function hasControls(root: Element): boolean {
  return controlsIn(root).length > 0;
}
