import { explainExits, type Check, type Explanation } from '../analysis/explainExits.js';
import { nameInLayer, type StateOutline } from '../analysis/outlineLayers.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext, Pane } from '../ui/InspectorContext.js';
import { button, element, setAttribute, setText } from '../../common/dom/element.js';
import { Rows, type Row } from '../ui/Rows.js';
import { StatePicker } from './StatePicker.js';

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
    const goThere = () =>
      context.session.edit((animator) => animator.crossFade(context.selected!, { restart: true }));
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
    if (!selected) return this.sections.show(current.map((state) => waysOut(state, moment)));
    const from = current[selected.layer];
    this.sections.show([
      ...(from === selected ? [] : [waysIn(selected, from, moment)]),
      waysOut(selected, moment),
    ]);
  }
}

function waysOut(state: StateOutline, { setup, inspection }: Moment): Section {
  const playing = inspection.layers[state.layer].path === state.path;
  return {
    title: playing ? `Out of ${state.path}` : `Out of ${state.path}, if it played now`,
    explanations: explainExits(state, setup, inspection),
    otherwise: 'No transition leaves it.',
  };
}

function waysIn(state: StateOutline, from: StateOutline, { setup, inspection }: Moment): Section {
  const sources = setup.layers[state.layer].states.filter(({ exits }) =>
    exits.some(({ to }) => to === state.path),
  );
  const names = sources.map(({ name }) => name).join(', ');
  return {
    title: `Into it from ${from.name}, the current state`,
    explanations: explainExits(from, setup, inspection).filter(({ exit }) => exit.to === state.path),
    otherwise: names
      ? `No transition. The ways in are from ${names}.`
      : 'No transition leads to it from any state.',
  };
}

function createSection(): Row<Section> {
  const [title, note] = [element('h3'), element('p', { className: 'note' })];
  const list = new Rows(element('ol'), createExplanation);
  return {
    element: element('section', {}, title, list.element, note),
    show({ explanations, ...section }) {
      setText(title, section.title);
      setText(note, explanations.length > 0 ? '' : section.otherwise);
      list.show(explanations);
    },
  };
}

function createExplanation(): Row<Explanation> {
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
