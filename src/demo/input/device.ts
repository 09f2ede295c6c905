import { isTypedIn } from './isTypedIn.js';

export type Device = 'keys' | 'pad' | 'touch';

/** Tells the style sheet which hints and touch controls to show. */
export function showDevice(device: Device): void {
  const { dataset } = document.documentElement;
  if (dataset.device !== device) dataset.device = device;
}

/** Follows the device last used. */
export function watchDevice(): void {
  showDevice(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keys');
  addEventListener(
    'keydown',
    (event) => {
      // Typing may come from the screen's own keyboard.
      const [target] = event.composedPath();
      if (!isTypedIn(target)) showDevice('keys');
    },
    { capture: true },
  );
  addEventListener(
    'pointerdown',
    ({ pointerType }) => showDevice(pointerType === 'mouse' ? 'keys' : 'touch'),
    {
      capture: true,
    },
  );
}
