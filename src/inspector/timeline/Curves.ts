import { describeValue } from '../analysis/wording.js';
import type { Moment, Session } from '../session/Session.js';
import type { Pane } from '../ui/Desk.js';
import { element } from '../../common/dom/element.js';
import { COLORS } from '../ui/theme.js';
import { Strip } from './Strip.js';
import { GUTTER, type TimeAxis } from './TimeAxis.js';

type Slices = ReturnType<TimeAxis['slices']>;

const CURVE_HEIGHT = 28;
const BAND_HEIGHT = 13;
const GAP = 3;

/** Every parameter along the timeline: numbers as curves, and the rest as bands. */
export class Curves implements Pane {
  readonly element: HTMLElement;
  private readonly strip: Strip;

  constructor(
    private readonly axis: TimeAxis,
    private readonly session: Session,
  ) {
    this.strip = new Strip(axis, session);
    Object.assign(this.strip.canvas, {
      role: 'img',
      ariaLabel: 'Parameters over time. The Panel has their values.',
    });
    this.element = element('div', { className: 'curves' }, this.strip.canvas);
  }

  draw({ inspection: { parameters } }: Moment): void {
    const { strip } = this;
    const heights = parameters.map(({ value }) => (typeof value === 'number' ? CURVE_HEIGHT : BAND_HEIGHT));
    if (!strip.begin(heights.reduce((sum, height) => sum + height + GAP, GAP) || BAND_HEIGHT)) return;
    const slices = this.axis.slices(this.session.recording.frames, strip.width);
    let top = GAP;
    parameters.forEach(({ name, type, value }, i) => {
      if (typeof value === 'number') this.drawCurve(name, value, slices, top);
      else this.drawBands(name, slices, top);
      if (type === 'trigger') this.drawPulls(name, top);
      top += heights[i] + GAP;
    });
    strip.cursor(0);
  }

  dispose(): void {
    this.strip.dispose();
  }

  private drawCurve(name: string, now: number, slices: Slices, top: number): void {
    const { strip } = this;
    const values = slices.map(({ frame }) => Number(frame.values.get(name)) || 0);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const yOf = (value: number): number =>
      top + CURVE_HEIGHT - 1 - ((value - low) / (high - low || 1)) * (CURVE_HEIGHT - 4);
    strip.row('', top, CURVE_HEIGHT);
    strip.write(COLORS.muted, name, 8, top + 8, GUTTER - 12);
    strip.write(COLORS.blue, describeValue(now), 8, top + 20, GUTTER - 12);

    const curve = new Path2D();
    slices.forEach(({ left, right }, i) => {
      // A parameter holds through an update, so the curve is a staircase. A level stretch needs only its ends.
      if (values[i] !== values[i - 1]) curve.lineTo(left, yOf(values[i]));
      if (values[i] !== values[i + 1]) curve.lineTo(right, yOf(values[i]));
    });
    strip.pen.strokeStyle = COLORS.blue;
    strip.pen.stroke(curve);
    curve.lineTo(slices.at(-1)!.right, yOf(0));
    curve.lineTo(slices[0].left, yOf(0));
    strip.pen.fillStyle = `${COLORS.blue}30`;
    strip.pen.fill(curve);
    if (high > 0) strip.write(COLORS.text, describeValue(high), GUTTER + 3, top + 9);
    if (low < 0) strip.write(COLORS.text, describeValue(low), GUTTER + 3, top + CURVE_HEIGHT - 6);
  }

  /** Where a bool is true, a trigger waits, or a string has one value. */
  private drawBands(name: string, slices: Slices, top: number): void {
    const { strip } = this;
    strip.row(name, top, BAND_HEIGHT);
    let { left } = slices[0];
    slices.forEach(({ frame, right }, i) => {
      const value = frame.values.get(name);
      if (value === slices[i + 1]?.frame.values.get(name)) return;
      if (typeof value === 'string') {
        strip.box(COLORS.raised, left + 1, right, top, BAND_HEIGHT);
        if (right - left > 16)
          strip.write(COLORS.text, value, left + 4, top + BAND_HEIGHT / 2, right - left - 6);
      } else if (value === true) {
        strip.box(`${COLORS.good}b0`, left, right, top + 2, BAND_HEIGHT - 4);
      }
      left = right;
    });
  }

  /** A trigger that is used at once waits in no frame, so its marks come from the log. */
  private drawPulls(name: string, top: number): void {
    const { strip, axis } = this;
    for (const { kind, source, text, clock } of this.session.recording.log) {
      if (kind !== 'parameter' || source !== name || clock < axis.start || clock > axis.end) continue;
      const x = strip.xOf(clock);
      strip.box(text.startsWith('expired') ? COLORS.bad : COLORS.good, x - 1, x + 1, top, BAND_HEIGHT);
    }
  }
}
