import { element, hasFocus, setAttribute } from '../../common/dom/element.js';
import { parseNumber } from '../analysis/parseNumber.js';
import type { Tunable, TunableRow } from '../analysis/tunablesOf.js';
import { previewState } from '../session/previews.js';
import type { InspectorContext } from '../ui/InspectorContext.js';

/** How far a slider reaches. A number can be typed past it. */
const SLIDER_MAX = { event: 1, window: 1, exit: 1, fade: 1, speed: 4 };

/** One row of the Tune pane: a track with a handle for each tunable, and their numbers. */
export class TunableSlider {
  readonly element: HTMLElement;
  private readonly track = element('div', { className: 'track' });
  private readonly inputs: { range: HTMLInputElement; field: HTMLInputElement }[];

  constructor(
    private row: TunableRow,
    private readonly path: string,
    private readonly context: InspectorContext,
  ) {
    this.inputs = row.tunables.map((tunable, i) => this.createInputs(tunable, i));
    this.track.append(...this.inputs.map(({ range }) => range));
    const label = element('span', { title: row.tunables[0].name }, row.label);
    const fields = element('div', { className: 'fields' }, ...this.inputs.map(({ field }) => field));
    this.element = element('div', { className: `tunable ${row.kind}` }, label, this.track, fields);
  }

  draw(row: TunableRow): void {
    this.row = row;
    const fractions = row.tunables.map(({ value }, i) => {
      const { range, field } = this.inputs[i];
      // A slider's ends only ever widen, or they would move under a drag.
      setAttribute(
        range,
        'min',
        Math.min(Number(range.min), value < 0 ? Math.min(value, -SLIDER_MAX[row.kind]) : 0),
      );
      setAttribute(range, 'max', Math.max(Number(range.max), Math.ceil(value)));
      range.value = String(value);
      if (!hasFocus(field)) field.value = String(value);
      return (value - Number(range.min)) / (Number(range.max) - Number(range.min));
    });
    this.track.style.setProperty('--from', String(fractions.length > 1 ? fractions[0] : 0));
    this.track.style.setProperty('--to', String(fractions.at(-1)));
  }

  private createInputs({ name }: Tunable, index: number): TunableSlider['inputs'][number] {
    const { context, path } = this;
    const { kind } = this.row;
    const range = element('input', {
      type: 'range',
      min: '0',
      max: String(SLIDER_MAX[kind]),
      step: '0.01',
      'aria-label': name,
    });
    const field = element('input', { type: 'text', 'data-number': '', 'aria-label': `${name}, as a number` });
    /** Stands for one drag, so that it is undone in one step. */
    let gesture = {};
    range.addEventListener('input', () =>
      context.attempt(() => {
        const tunable = this.row.tunables[index];
        const value = Math.min(Math.max(range.valueAsNumber, tunable.min), tunable.max);
        context.session.tune(tunable, value, gesture);
        if ((kind === 'event' || kind === 'window') && context.session.animator.paused)
          previewState(context.session, path, value);
      }),
    );
    range.addEventListener('change', () => (gesture = {}));
    for (const type of ['pointerup', 'blur'])
      range.addEventListener(type, () => context.session.endPosePreview());
    field.addEventListener('change', () =>
      context.attempt(() => context.session.tune(this.row.tunables[index], parseNumber(name, field.value))),
    );
    field.addEventListener('blur', context.session.redraw);
    return { range, field };
  }
}
