import { MathUtils } from 'three';
import { element, svg } from '../../../common/dom/element.js';
import type { Preview } from '../preview/Preview.js';
import { PAD, PAD_SLOTS } from '../preview/previewController.js';
import { hint } from '../ui/fields.js';
import type { Tab, TabContext } from '../ui/Tab.js';
import { slotRow } from './slotRow.js';

/** Half the pad's side, where the outer clips stand at 1. */
const REACH = 1.2;
const KEY_STEP = 0.1;
const ARROWS: Record<string, readonly [number, number]> = {
  ArrowUp: PAD.Up,
  ArrowDown: PAD.Down,
  ArrowLeft: PAD.Left,
  ArrowRight: PAD.Right,
};

/** Five clips blended by a point on a pad. */
export function blendTab({ preview }: TabContext): Tab {
  preview.show('Blend');
  const rows = PAD_SLOTS.map((slot) => slotRow(preview, slot));
  const pad = createPad(preview);
  const choices = element('div', { className: 'choices' }, ...rows.map((row) => row.element));
  return {
    content: [
      element('div', { className: 'blend' }, pad.element, choices),
      hint('Drag on the pad, or use the arrow keys. The clips share one phase, so their steps keep time.'),
    ],
    draw: () => [pad, ...rows].forEach((part) => part.draw()),
  };
}

function createPad(preview: Preview) {
  const { animator } = preview;
  const dots = PAD_SLOTS.map((slot) =>
    svg('circle', { class: 'dot', cx: `${PAD[slot][0]}`, cy: `${-PAD[slot][1]}` }),
  );
  const handle = svg('circle', { class: 'handle', r: '0.09' });
  const picture = svg(
    'svg',
    { viewBox: `${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}` },
    svg('path', { d: 'M0-1L1 0 0 1-1 0zV1M-1 0H1' }),
    ...dots,
    handle,
  );
  const pad = element(
    'div',
    { className: 'pad', role: 'slider', tabIndex: 0, ariaLabel: 'Blend pad' },
    picture,
  );

  function moveTo(x: number, y: number): void {
    animator.set('x', Number(MathUtils.clamp(x, -1, 1).toFixed(2)));
    animator.set('y', Number(MathUtils.clamp(y, -1, 1).toFixed(2)));
    animator.update(0);
  }
  function point({ clientX, clientY }: PointerEvent): void {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()!.inverse());
    moveTo(x, -y);
  }
  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    point(event);
  };
  pad.onpointermove = (event) => pad.hasPointerCapture(event.pointerId) && point(event);
  pad.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [x, y] = ARROWS[event.key];
    moveTo(animator.get('x') + x * KEY_STEP, animator.get('y') + y * KEY_STEP);
  };

  function draw(): void {
    const [x, y] = [animator.get('x'), animator.get('y')];
    handle.setAttribute('transform', `translate(${x} ${-y})`);
    pad.ariaValueText = `x ${x}, y ${y}`;
    dots.forEach((dot, index) =>
      dot.setAttribute('r', `${0.045 + 0.13 * preview.weightOf(PAD_SLOTS[index])}`),
    );
  }
  return { element: pad, draw };
}
