import { MathUtils } from 'three';
import { element } from '../../common/dom/element.js';

const MIN_KNIGHTS = 10;
export const MAX_KNIGHTS = 5000;
/** Few enough that each step of an arrow key changes the count. */
const SLIDER_STEPS = 60;

const RANGE = MAX_KNIGHTS / MIN_KNIGHTS;
const stepOf = (count: number): number => (Math.log(count / MIN_KNIGHTS) / Math.log(RANGE)) * SLIDER_STEPS;
const countAt = (step: number): number =>
  Number((MIN_KNIGHTS * RANGE ** (step / SLIDER_STEPS)).toPrecision(2));

/** How many knights there are, as a number to type and a logarithmic slider. */
export function createCountField(count: number, onChange: (count: number) => void): HTMLElement {
  const [min, max] = [MIN_KNIGHTS, MAX_KNIGHTS].map(String);
  const field = element('input', { type: 'number', min, max, ariaLabel: 'Number of knights' });
  const slider = element('input', { type: 'range', max: String(SLIDER_STEPS), ariaLabel: 'Knights' });

  function show(): void {
    field.valueAsNumber = count;
    slider.valueAsNumber = stepOf(count);
    slider.ariaValueText = `${count} knights`;
  }
  /** An empty field goes back to the present count, and one out of range to the nearest allowed. */
  function change(wanted: number): void {
    if (!Number.isNaN(wanted)) count = MathUtils.clamp(Math.round(wanted), MIN_KNIGHTS, MAX_KNIGHTS);
    show();
    onChange(count);
  }
  field.onchange = () => change(field.valueAsNumber);
  slider.oninput = () => change(countAt(slider.valueAsNumber));
  show();
  return element('div', { className: 'crowd-count' }, field, 'knights', slider);
}
