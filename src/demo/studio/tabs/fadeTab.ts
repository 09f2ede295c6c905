import { element, setText } from '../../../common/dom/element.js';
import { button, field, hint, slider } from '../ui/fields.js';
import type { Tab, TabContext } from '../ui/Tab.js';
import { slotRow } from './slotRow.js';

/** A crossfade between two clips, there and back. */
export function fadeTab({ preview }: TabContext): Tab {
  preview.show('From');
  const rows = [slotRow(preview, 'From'), slotRow(preview, 'To')];
  const length = slider('Length', 0, 2, 0.05);
  length.valueAsNumber = preview.fadeSeconds;
  length.oninput = () => (preview.fadeSeconds = length.valueAsNumber);
  const seconds = element('span', { className: 'time' });
  const other = () => (preview.showing === 'From' ? 'To' : 'From');
  const fade = button('Crossfade', () => preview.show(other(), preview.fadeSeconds), 'primary');
  return {
    content: [
      ...rows.map((row) => row.element),
      field('Length', length, seconds),
      fade,
      hint('Press again before it ends: the fade turns round from the pose it has reached, with no pop.'),
    ],
    draw() {
      for (const row of rows) row.draw();
      setText(seconds, `${preview.fadeSeconds.toFixed(2)} s`);
      setText(fade, other() === 'To' ? 'Crossfade' : 'Crossfade back');
    },
  };
}
