const NOT_TYPED_IN = /^(button|checkbox|color|file|radio|range)$/;

/** Whether this is a field that takes text or a number from the keyboard. */
export function isTypedIn(target: EventTarget): boolean {
  if (target instanceof HTMLInputElement) return !NOT_TYPED_IN.test(target.type);
  return target instanceof HTMLTextAreaElement;
}
