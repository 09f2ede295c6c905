import { MathUtils } from 'three';
import { byId } from '../../../common/dom/element.js';

/** Pixels of the scene that are always left. */
const MIN_SCENE_SIZE = 140;
const KEY_STEPS: Record<string, number | undefined> = {
  ArrowLeft: 40,
  ArrowUp: 40,
  ArrowRight: -40,
  ArrowDown: -40,
};

/** The dock lies beside the scene, or below it on an upright screen, and keeps a size for each. */
const BESIDE = {
  size: 'offsetWidth',
  along: 'clientX',
  minSize: 320,
  property: '--dock-width',
  unit: 'vw',
  edge: 'vertical',
} as const;
const BELOW = {
  size: 'offsetHeight',
  along: 'clientY',
  minSize: 180,
  property: '--dock-height',
  unit: 'dvh',
  edge: 'horizontal',
} as const;

/** Lets the edge of the inspector's dock be dragged, or moved with the arrows. A double click puts it back. */
export function mountDockResizer(): void {
  const [stage, dock, handle] = [byId('stage'), byId('dock'), byId('dock-resizer')];
  const upright = matchMedia('(orientation: portrait)');
  const axis = () => (upright.matches ? BELOW : BESIDE);
  const dockSize = () => dock[axis().size];
  const percentOfWindow = (pixels: number) => (100 * pixels) / document.body[axis().size];

  function setSize(pixels: number): void {
    const { size, minSize, property, unit } = axis();
    const fitted = MathUtils.clamp(pixels, minSize, stage[size] + dock[size] - MIN_SCENE_SIZE);
    // As a share of the window, so that it still fits when the window shrinks.
    dock.style.setProperty(property, `${percentOfWindow(fitted)}${unit}`);
    dock.classList.remove('full');
    describe();
  }

  function describe(): void {
    handle.ariaOrientation = axis().edge;
    handle.ariaValueNow = percentOfWindow(dockSize()).toFixed(0);
  }

  /** The dock's size plus the pointer's place, which a drag keeps the same. */
  let anchor = 0;
  handle.onpointerdown = (event) => {
    handle.setPointerCapture(event.pointerId);
    anchor = dockSize() + event[axis().along];
  };
  handle.onpointermove = (event) => {
    if (handle.hasPointerCapture(event.pointerId)) setSize(anchor - event[axis().along]);
  };
  handle.onkeydown = ({ code }) => {
    const step = KEY_STEPS[code];
    if (step) setSize(dockSize() + step);
  };
  handle.ondblclick = () => dock.style.removeProperty(axis().property);
  handle.onfocus = describe;
}
