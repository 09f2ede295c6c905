import type { Knob, KnobRow } from '../analysis/knobsOf.js';
import type { Desk } from '../ui/Desk.js';
import { element, hasFocus, setAttribute } from '../../common/dom/element.js';

/** How far a slider reaches. A number can be typed past it. */
const REACH = { event: 1, window: 1, exit: 1, fade: 1, speed: 4 };

/** One row of the Tune pane: a track with a handle for each knob, and their numbers. */
export class KnobSlider {
  readonly element: HTMLElement;
  private readonly track = element('div', { className: 'track' });
  private readonly inputs: { range: HTMLInputElement; field: HTMLInputElement }[];

  constructor(
    private row: KnobRow,
    private readonly path: string,
    private readonly desk: Desk,
  ) {
    this.inputs = row.knobs.map((knob, i) => this.createInputs(knob, i));
    this.track.append(...this.inputs.map(({ range }) => range));
    const label = element('span', { title: row.knobs[0].name }, row.label);
    const fields = element('div', { className: 'fields' }, ...this.inputs.map(({ field }) => field));
    this.element = element('div', { className: `knob ${row.kind}` }, label, this.track, fields);
  }

  draw(row: KnobRow): void {
    this.row = row;
    const shares = row.knobs.map(({ value }, i) => {
      const { range, field } = this.inputs[i];
      // A slider's ends only ever widen, or they would move under a drag.
      setAttribute(
        range,
        'min',
        Math.min(Number(range.min), value < 0 ? Math.min(value, -REACH[row.kind]) : 0),
      );
      setAttribute(range, 'max', Math.max(Number(range.max), Math.ceil(value)));
      range.value = String(value);
      if (!hasFocus(field)) field.value = String(value);
      return (value - Number(range.min)) / (Number(range.max) - Number(range.min));
    });
    this.track.style.setProperty('--from', String(shares.length > 1 ? shares[0] : 0));
    this.track.style.setProperty('--to', String(shares.at(-1)));
  }

  private createInputs({ name }: Knob, index: number): KnobSlider['inputs'][number] {
    const { desk, path } = this;
    const { kind } = this.row;
    const range = element('input', {
      type: 'range',
      min: '0',
      max: String(REACH[kind]),
      step: '0.01',
      'aria-label': name,
    });
    const field = element('input', { type: 'number', step: 'any', 'aria-label': `${name}, as a number` });
    const tune = ({ valueAsNumber }: HTMLInputElement): void => {
      if (Number.isFinite(valueAsNumber)) desk.session.tune(this.row.knobs[index], valueAsNumber);
    };
    range.addEventListener('input', () =>
      desk.attempt(() => {
        tune(range);
        if (kind === 'event' || kind === 'window') desk.session.audition(path, range.valueAsNumber);
      }),
    );
    for (const type of ['pointerup', 'blur']) range.addEventListener(type, () => desk.session.endAudition());
    field.addEventListener('change', () => desk.attempt(() => tune(field)));
    field.addEventListener('blur', desk.session.redraw);
    return { range, field };
  }
}
