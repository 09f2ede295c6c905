import { MathUtils } from 'three';
import { byId } from '../../../common/dom/element.js';

/** The least that is left of the dock and of the scene, in pixels. */
const MIN_DOCK_SIZE = 180;
const MIN_SCENE_SIZE = 140;
const KEY_STEPS: Record<string, number | undefined> = {
  ArrowLeft: 40,
  ArrowUp: 40,
  ArrowRight: -40,
  ArrowDown: -40,
};

/** Lets the edge of the inspector's dock be dragged, or moved with the arrows. A double click puts it back. */
export function mountDockResizer(): void {
  const [dock, handle] = [byId('dock'), byId('dock-resizer')];
  // An upright screen has the dock below the scene, and keeps a size of its own.
  const upright = matchMedia('(orientation: portrait)');
  const property = () => (upright.matches ? '--dock-height' : '--dock-width');
  const size = () => (upright.matches ? dock.offsetHeight : dock.offsetWidth);
  const along = ({ clientX, clientY }: PointerEvent) => (upright.matches ? clientY : clientX);

  function setSize(pixels: number): void {
    const room = upright.matches ? innerHeight - byId('bar').offsetHeight : innerWidth;
    const share =
      MathUtils.clamp(pixels, MIN_DOCK_SIZE, room - MIN_SCENE_SIZE) /
      (upright.matches ? innerHeight : innerWidth);
    // As a share of the window, so that it still fits when the window shrinks.
    dock.style.setProperty(property(), `${share * 100}${upright.matches ? 'dvh' : 'vw'}`);
    dock.classList.remove('full');
    describe();
  }

  function describe(): void {
    handle.ariaOrientation = upright.matches ? 'horizontal' : 'vertical';
    handle.ariaValueNow = String(Math.round((100 * size()) / (upright.matches ? innerHeight : innerWidth)));
  }

  /** The dock's size plus the pointer's place, which a drag keeps the same. */
  let anchor = 0;
  handle.onpointerdown = (event) => {
    handle.setPointerCapture(event.pointerId);
    anchor = size() + along(event);
  };
  handle.onpointermove = (event) => {
    if (handle.hasPointerCapture(event.pointerId)) setSize(anchor - along(event));
  };
  handle.onkeydown = ({ code }) => {
    const step = KEY_STEPS[code];
    if (step) setSize(size() + step);
  };
  handle.ondblclick = () => dock.style.removeProperty(property());
  handle.onfocus = describe;
}
