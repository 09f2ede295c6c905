import { element, type Properties } from './element.js';

/** Out of sight but still laid out, so that the keyboard reaches it and a phone opens it. */
const UNSEEN = 'position:absolute;width:1px;height:1px;min-height:0;margin:0;padding:0;opacity:0';

/**
 * An unseen file picker. Put it in the page, inside a `<label>` or beside a button that calls its `click()`:
 * iOS may never report the choice of an input that is not in the page. `onPick` gets at least one file.
 */
export function fileInput(
  properties: Properties<'input'>,
  onPick: (files: File[]) => void,
): HTMLInputElement {
  const input = element('input', { ...properties, type: 'file', style: UNSEEN });
  input.onchange = () => {
    const files = [...input.files!];
    // Otherwise choosing the same file again would be no change.
    input.value = '';
    if (files.length > 0) onPick(files);
  };
  return input;
}
