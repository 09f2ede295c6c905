const CLICKABLE =
  'a[href], button:not(:disabled, .touch-button), label, summary, [type=checkbox], [type=radio]';
/** Pixels that a finger may slide and still have tapped. */
const TAP_SLOP = 20;

/**
 * A browser makes no click of a tap while another finger is down, and in a game one always is, on the stick.
 * This makes those clicks, so that every control on the page needs only its `onclick`.
 */
export function clickWithAnyFinger(): void {
  const taps = new Map<number, { control: Element; x: number; y: number }>();
  let hadSecondFinger = false;

  function begin(event: TouchEvent): void {
    hadSecondFinger = event.touches.length > 1;
    const [target] = event.composedPath();
    const control = target instanceof Element && target.closest(CLICKABLE);
    for (const { identifier, clientX: x, clientY: y } of event.changedTouches) {
      if (control) taps.set(identifier, { control, x, y });
      else taps.delete(identifier);
    }
  }

  function end(event: TouchEvent): void {
    for (const { identifier, clientX, clientY } of event.changedTouches) {
      const tap = taps.get(identifier);
      taps.delete(identifier);
      if (!tap || !hadSecondFinger || Math.hypot(clientX - tap.x, clientY - tap.y) > TAP_SLOP) continue;
      // A browser that does make the click must not make it as well.
      if (event.cancelable) event.preventDefault();
      const click = { bubbles: true, cancelable: true, composed: true, detail: 1, clientX, clientY };
      tap.control.dispatchEvent(new MouseEvent('click', click));
    }
  }

  addEventListener('touchstart', begin, { capture: true, passive: true });
  addEventListener('touchend', end, { capture: true, passive: false });
}
