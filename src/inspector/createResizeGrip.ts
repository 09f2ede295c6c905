import { element } from '../common/dom/element.js';

const KEY_STEP_PIXELS = 40;
const KEY_DIRECTIONS: Readonly<Record<string, number>> = {
  ArrowLeft: 1,
  ArrowUp: 1,
  ArrowRight: -1,
  ArrowDown: -1,
};

/** The edge by which a docked inspector is resized. The style sheet keeps the size within the window. */
export function createResizeGrip(host: HTMLElement): HTMLElement {
  const grip = element('div', {
    className: 'resizer',
    role: 'separator',
    tabIndex: 0,
    ariaLabel: 'Resize the inspector',
  });
  const isUpright = (): boolean => matchMedia('(orientation: portrait)').matches;
  const resize = (width: number, height: number): void => {
    if (isUpright()) host.style.setProperty('--dock-height', `${height}px`);
    else host.style.setProperty('--dock-width', `${width}px`);
  };
  grip.addEventListener('pointerdown', ({ pointerId }) => grip.setPointerCapture(pointerId));
  grip.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (grip.hasPointerCapture(pointerId)) resize(innerWidth - clientX, innerHeight - clientY);
  });
  grip.addEventListener('keydown', (event) => {
    const growth = KEY_DIRECTIONS[event.key] * KEY_STEP_PIXELS;
    if (!growth) return;
    event.preventDefault();
    event.stopPropagation();
    resize(host.offsetWidth + growth, host.offsetHeight + growth);
  });
  return grip;
}
