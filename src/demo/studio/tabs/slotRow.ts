import { element, setText } from '../../../common/dom/element.js';
import type { Preview } from '../preview/Preview.js';
import type { Slot } from '../preview/previewController.js';
import { clipSelect, field } from '../ui/fields.js';

/** The choice of a slot's clip, beside the share of the pose that it has now. */
export function slotRow(preview: Preview, slot: Slot): { element: HTMLElement; draw(): void } {
  const select = clipSelect(slot, preview.character, preview.clips[slot], (clip) => preview.pick(slot, clip));
  const share = element('span', { className: 'share', ariaHidden: 'true' });
  return {
    element: field(slot, select, share),
    draw() {
      const percent = `${Math.round(preview.weightOf(slot) * 100)}%`;
      setText(share, percent);
      share.style.setProperty('--share', percent);
    },
  };
}
