/**
 * The first click of a double click can turn a menu's page, and the second would then press whatever has taken
 * the button's place, such as a saved setting. This drops that second click.
 */
export function ignoreDoubleClicks(): void {
  let lastClicked: Element | null = null;

  function screen(event: MouseEvent): void {
    const { target, detail: clickCount } = event;
    if (!(target instanceof Element) || !target.closest('[data-menu]')) return;
    if (clickCount === 2 && lastClicked?.isConnected === false) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastClicked = target;
    }
  }

  addEventListener('click', screen, { capture: true });
}
