import { button, setAttribute, svg } from '../../common/dom/element.js';

/** Strokes on a grid of 16. */
export const ICONS = {
  pause: 'M5 3.5v9M6 3.5v9M10 3.5v9M11 3.5v9',
  play: 'M5 3.5v9l7.5-4.5z',
  back: 'M4 3.5v9M12 3.5v9L6 8z',
  step: 'M12 3.5v9M4 3.5v9L10 8z',
  save: 'M8 2.5v7.5M5 7l3 3 3-3M3 11v2.5h10V11',
  open: 'M2 12.5v-9h4l1.5 2H14v7z',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M4 8h8M8 4v8',
  minus: 'M4 8h8',
  expand: 'M9.5 3H13v3.5M13 3L9.5 6.5M6.5 13H3V9.5M3 13l3.5-3.5',
  shrink: 'M13 6.5H9.5V3M9.5 6.5l4-4M3 9.5h3.5V13M6.5 9.5l-4 4',
  fit: 'M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3',
};

type Icon = keyof typeof ICONS;

export function iconButton(
  icon: Icon,
  label: string,
  onClick: (event: MouseEvent) => void,
): HTMLButtonElement {
  const picture = svg('svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path'));
  const created = button({ className: `icon ${icon}` }, onClick, picture);
  setIcon(created, icon, label);
  return created;
}

export function setIcon(target: HTMLButtonElement, icon: Icon, label: string): void {
  setAttribute(target.querySelector('path')!, 'd', ICONS[icon]);
  setAttribute(target, 'aria-label', label);
  setAttribute(target, 'title', label);
}
