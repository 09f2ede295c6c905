import { wheelFactor } from '../ui/wheelFactor.js';
import type { Camera } from './Camera.js';
import { between, type Point } from './geometry.js';

/** Pixels that a press may wander and still be a click. */
const CLICK_SLACK = 4;

/** Drag to pan; turn the wheel, or pinch, to zoom. */
export function attachCameraControls(surface: SVGSVGElement, camera: Camera, onMove: () => void): void {
  const pointers = new Map<number, Point>();
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

  surface.addEventListener('pointerdown', (event) => {
    if (event.button === 0) pointers.set(event.pointerId, pointOf(event));
  });
  surface.addEventListener('pointermove', (event) => {
    const { pointerId } = event;
    const before = pointers.get(pointerId);
    if (!before) return;
    const now = pointOf(event);
    if (!surface.hasPointerCapture(pointerId)) {
      // Capturing any sooner would take the click away from a state.
      if (distance(before, now) < CLICK_SLACK) return;
      surface.setPointerCapture(pointerId);
    }
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (other)
      camera.zoom(
        Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1),
        between(before, other),
      );
    camera.pan((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    pointers.set(pointerId, now);
    onMove();
  });
  for (const type of ['pointerup', 'pointercancel', 'pointerleave'] as const) {
    surface.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  }
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    camera.zoom(wheelFactor(event), pointOf(event));
    onMove();
  };
  surface.addEventListener('wheel', zoom, { passive: false });
}
