import { openOverlay } from './queries.js';

/**
 * Drops two kinds of click that reach a menu by accident, and could change a saved setting or quit a round: the
 * second of a double click whose first has turned the page, and one that was only meant to dismiss a popover.
 */
export function ignoreStrayClicks(): void {
  let lastClicked: Element | null = null;
  let wasCovered = false;

  function screen(event: MouseEvent): void {
    const { target, detail: clickCount } = event;
    if (!(target instanceof Element) || !target.closest('[data-menu]')) return;
    const isRepeat = clickCount === 2 && lastClicked?.isConnected === false;
    // The main button resumes or starts, which loses nothing. A key or a pad clicks with a count of 0.
    const isDismissal = clickCount > 0 && wasCovered && !target.closest('.primary');
    if (isRepeat || isDismissal) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastClicked = target;
    }
  }

  addEventListener('pointerdown', () => (wasCovered = openOverlay() !== null), { capture: true });
  addEventListener('click', screen, { capture: true });
}
