import { button, element, setAttribute, setText } from '../../common/dom/element.js';
import { ExitExplainer, type Check, type Explanation } from '../analysis/describeExits.js';
import { nameInLayer, type StateOutline } from '../analysis/outlineLayers.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext, Pane } from '../ui/InspectorContext.js';
import { Rows, type Row } from '../ui/Rows.js';
import { StatePicker } from './StatePicker.js';

type Line = Explanation & { readonly depth: number };

interface Section {
  readonly title: string;
  readonly explanations: readonly Explanation[];
  /** What to say if there are none. */
  readonly otherwise: string;
}

/** Each way out of the selected state, or of every current one, and what blocks it. */
export class WhyNot implements Pane {
  readonly element: HTMLElement;
  private readonly picker: StatePicker;
  private readonly go: HTMLButtonElement;
  private readonly sections = new Rows(element('div', { className: 'scroll' }), createSection);

  constructor(private readonly context: InspectorContext) {
    this.picker = new StatePicker(context, 'The current states');
    const goThere = () => context.session.goTo(context.selected!);
    this.go = button({}, () => context.attempt(goThere), 'Go there');
    const bar = element('div', { className: 'bar' }, this.picker.element, this.go);
    this.element = element('div', { className: 'why' }, bar, this.sections.element);
  }

  draw(moment: Moment): void {
    const { setup, inspection } = moment;
    const selected = setup.state(this.context.selected ?? '');
    const current = inspection.layers.map(({ path }) => setup.state(path)!);
    this.picker.draw(setup, selected?.path ?? null);
    setAttribute(this.go, 'disabled', !selected || this.context.session.file !== null);
    const explainer = new ExitExplainer(moment.animator, setup, inspection);
    if (!selected) return this.sections.show(current.map((state) => waysOut(state, explainer, moment)));
    const from = current[selected.layer];
    this.sections.show([
      ...(from === selected ? [] : [waysIn(selected, from, explainer, moment)]),
      waysOut(selected, explainer, moment),
    ]);
  }
}

function waysOut(state: StateOutline, explainer: ExitExplainer, { inspection }: Moment): Section {
  const playing = inspection.layers[state.layer].path === state.path;
  return {
    title: playing ? `Out of ${state.path}` : `Out of ${state.path}, if it played now`,
    explanations: explainer.explain(state.path),
    otherwise: 'No transition leaves it.',
  };
}

function waysIn(
  state: StateOutline,
  from: StateOutline,
  explainer: ExitExplainer,
  { setup }: Moment,
): Section {
  const sources = setup.layers[state.layer].states.filter(({ exits }) =>
    exits.some(({ to }) => to === state.path),
  );
  const names = sources.map(({ name }) => name).join(', ');
  return {
    title: `Into it from ${from.name}, the current state`,
    explanations: explainer.explain(from.path).filter((each) => leadsTo(each, state.path)),
    otherwise: names
      ? `No transition. The ways in are from ${names}.`
      : 'No transition leads to it from any state.',
  };
}

function leadsTo({ exit, onward }: Explanation, path: string): boolean {
  return exit.to === path || onward.some((each) => leadsTo(each, path));
}

/** Each explanation, and under it those of the junction that it leads to. */
function flatten(explanations: readonly Explanation[], depth = 0): Line[] {
  return explanations.flatMap((each) => [{ ...each, depth }, ...flatten(each.onward, depth + 1)]);
}

function createSection(): Row<Section> {
  const [title, note] = [element('h3'), element('p', { className: 'note' })];
  const list = new Rows(element('ol'), createExplanation);
  return {
    element: element('section', {}, title, list.element, note),
    show({ explanations, ...section }) {
      setText(title, section.title);
      setText(note, explanations.length > 0 ? '' : section.otherwise);
      list.show(flatten(explanations));
    },
  };
}

function createExplanation(): Row<Line> {
  const [target, source, verdict] = [
    element('b'),
    element('small'),
    element('span', { className: 'verdict' }),
  ];
  const checks = new Rows(element('span', { className: 'checks' }), createCheck);
  const row = element(
    'li',
    {},
    element('span', { className: 'route' }, target, ' ', source),
    checks.element,
    verdict,
  );
  return {
    element: row,
    show(explanation) {
      const { to, definition } = explanation.exit;
      setText(target, `→ ${nameInLayer(to)}`);
      setText(source, definition.from === '*' ? 'any state' : '');
      setText(verdict, explanation.verdict);
      setAttribute(row, 'class', explanation.verdict);
      row.style.setProperty('--depth', String(explanation.depth));
      checks.show(explanation.checks.length > 0 ? explanation.checks : [{ text: 'no condition', ok: true }]);
    },
  };
}

function createCheck(): Row<Check> {
  const chip = element('span');
  return {
    element: chip,
    show({ text, ok }) {
      setText(chip, ok === null ? text : `${text} ${ok ? '✓' : '✗'}`);
      setAttribute(chip, 'data-ok', String(ok));
    },
  };
}
