import { element } from '../../common/dom/element.js';
import { describeValue } from '../analysis/wording.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext, Pane } from '../ui/InspectorContext.js';
import { COLORS } from '../ui/theme.js';
import { GUTTER, type TimeAxis } from './TimeAxis.js';
import { TimelineCanvas } from './TimelineCanvas.js';

type Slices = ReturnType<TimeAxis['slices']>;

const CURVE_HEIGHT = 28;
const BAND_HEIGHT = 13;
const GAP = 3;

/** Every parameter along the timeline: numbers as curves, and the rest as bands. */
export class Curves implements Pane {
  readonly element: HTMLElement;
  private readonly surface: TimelineCanvas;

  constructor(
    private readonly axis: TimeAxis,
    private readonly context: InspectorContext,
  ) {
    this.surface = new TimelineCanvas(axis, context);
    Object.assign(this.surface.canvas, {
      role: 'img',
      ariaLabel: 'Parameters over time. The Panel has their values.',
    });
    this.element = element('div', { className: 'curves' }, this.surface.canvas);
  }

  draw({ inspection: { parameters } }: Moment): void {
    const { surface } = this;
    const heights = parameters.map(({ value }) => (typeof value === 'number' ? CURVE_HEIGHT : BAND_HEIGHT));
    if (!surface.begin(heights.reduce((sum, height) => sum + height + GAP, GAP) || BAND_HEIGHT)) return;
    const slices = this.axis.slices(this.context.session.recording.frames, surface.width);
    let top = GAP;
    parameters.forEach(({ name, type, value }, i) => {
      if (typeof value === 'number') this.drawCurve(name, value, slices, top);
      else this.drawBands(name, slices, top);
      if (type === 'trigger') this.drawTriggerMarks(name, top);
      top += heights[i] + GAP;
    });
    surface.cursor(0);
  }

  dispose(): void {
    this.surface.dispose();
  }

  private drawCurve(name: string, now: number, slices: Slices, top: number): void {
    const { surface } = this;
    const values = slices.map(({ frame }) => Number(frame.values.get(name)) || 0);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const yOf = (value: number): number =>
      top + CURVE_HEIGHT - 1 - ((value - low) / (high - low || 1)) * (CURVE_HEIGHT - 4);
    surface.row('', top, CURVE_HEIGHT);
    surface.write(COLORS.muted, name, 8, top + 8, GUTTER - 12);
    surface.write(COLORS.blue, describeValue(now), 8, top + 20, GUTTER - 12);

    const curve = new Path2D();
    slices.forEach(({ left, right }, i) => {
      // A parameter holds through an update, so the curve is a staircase. A level span needs only its ends.
      if (values[i] !== values[i - 1]) curve.lineTo(left, yOf(values[i]));
      if (values[i] !== values[i + 1]) curve.lineTo(right, yOf(values[i]));
    });
    surface.context2d.strokeStyle = COLORS.blue;
    surface.context2d.stroke(curve);
    curve.lineTo(slices.at(-1)!.right, yOf(0));
    curve.lineTo(slices[0].left, yOf(0));
    surface.context2d.fillStyle = `${COLORS.blue}30`;
    surface.context2d.fill(curve);
    if (high > 0) surface.write(COLORS.text, describeValue(high), GUTTER + 3, top + 9);
    if (low < 0) surface.write(COLORS.text, describeValue(low), GUTTER + 3, top + CURVE_HEIGHT - 6);
  }

  /** Where a bool is true, a trigger waits, or a string has one value. */
  private drawBands(name: string, slices: Slices, top: number): void {
    const { surface } = this;
    surface.row(name, top, BAND_HEIGHT);
    let { left } = slices[0];
    slices.forEach(({ frame, right }, i) => {
      const value = frame.values.get(name);
      if (value === slices[i + 1]?.frame.values.get(name)) return;
      if (typeof value === 'string') {
        surface.box(COLORS.raised, left + 1, right, top, BAND_HEIGHT);
        if (right - left > 16)
          surface.write(COLORS.text, value, left + 4, top + BAND_HEIGHT / 2, right - left - 6);
      } else if (value === true) {
        surface.box(`${COLORS.good}b0`, left, right, top + 2, BAND_HEIGHT - 4);
      }
      left = right;
    });
  }

  /** A trigger that is used at once is never true in a recorded frame, so its marks come from the log. */
  private drawTriggerMarks(name: string, top: number): void {
    const { surface, axis } = this;
    for (const { kind, source, text, clock } of this.context.session.recording.log) {
      if (kind !== 'parameter' || source !== name || clock < axis.start || clock > axis.end) continue;
      const x = surface.xOf(clock);
      surface.box(text.startsWith('expired') ? COLORS.bad : COLORS.good, x - 1, x + 1, top, BAND_HEIGHT);
    }
  }
}
