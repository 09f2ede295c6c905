import { element } from '../../../common/dom/element.js';

/** A finger that has gone this many pixels sideways is dragging, not about to scroll. */
const MIN_DRAG = 8;

/** A range input that a scroll may start on. Listen with `oninput` and `onchange`. */
export function slider(label: string, min: number, max: number, step: number): HTMLInputElement {
  const input = element('input', {
    type: 'range',
    ariaLabel: label,
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
  });
  ignoreScrolls(input);
  return input;
}

/**
 * Browsers move the thumb as soon as a finger lands, and report a change when it lifts, even if it went on to
 * scroll. This holds a touch back until it proves to be a sideways drag or a tap.
 */
function ignoreScrolls(input: HTMLInputElement): void {
  let touch: { x: number; y: number; before: string; wanted: string; isScroll: boolean } | null = null;
  input.style.touchAction = 'pan-y';

  function accept(): void {
    if (!touch || touch.isScroll) return;
    const { before, wanted } = touch;
    touch = null;
    input.value = wanted;
    if (wanted !== before) input.dispatchEvent(new Event('input', { bubbles: true }));
  }
  function holdBack(event: Event): void {
    if (!touch) return;
    event.stopImmediatePropagation();
    touch.wanted = input.value;
    input.value = touch.before;
  }
  input.addEventListener('pointerdown', ({ pointerType, clientX: x, clientY: y }) => {
    touch =
      pointerType === 'mouse' ? null : { x, y, before: input.value, wanted: input.value, isScroll: false };
  });
  input.addEventListener('pointermove', ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.x) > Math.max(MIN_DRAG, Math.abs(clientY - touch.y))) accept();
  });
  input.addEventListener('pointerup', accept);
  // The browser cancels the pointer when it starts to scroll, but the touch goes on.
  input.addEventListener('pointercancel', () => touch && (touch.isScroll = true));
  for (const type of ['touchend', 'touchcancel']) {
    input.addEventListener(type, () => setTimeout(() => touch?.isScroll && (touch = null)));
  }
  input.addEventListener('keydown', () => (touch = null));
  input.addEventListener('input', holdBack);
  input.addEventListener('change', holdBack);
}
