import { button, element, setText } from '../../common/dom/element.js';
import { createCountField } from './createCountField.js';
import './crowd.css';

export interface Readings {
  /** Milliseconds a frame. */
  animating: number;
  drawing: number;
  drawCalls: number;
  hits: number;
  drawn: number;
}

interface Actions {
  setCount(count: number): void;
  setPlain(plain: boolean): void;
  tuneAll(): void;
}

const number = new Intl.NumberFormat('en');

/** The count, the switch between a crowd and plain animators, and what a frame costs. */
export class CrowdPanel {
  private readonly figures = {
    animating: element('dd'),
    drawing: element('dd'),
    drawCalls: element('dd'),
    hits: element('dd'),
    drawn: element('dd'),
  };

  constructor(hud: HTMLElement, count: number, actions: Actions) {
    const { figures } = this;
    const entry = (name: string, figure: HTMLElement): HTMLElement =>
      element('div', {}, element('dt', { className: 'label' }, name), figure);
    const readings = element(
      'dl',
      {},
      entry('Animation CPU', figures.animating),
      entry('Drawing CPU', figures.drawing),
      entry('Drawn', figures.drawn),
      entry('Draw calls', figures.drawCalls),
      entry('Hits', figures.hits),
    );
    hud.append(
      element(
        'section',
        { className: 'panel crowd-panel' },
        createCountField(count, (value) => actions.setCount(value)),
        createSwitch(actions),
        button({ className: 'button small crowd-tune' }, () => actions.tuneAll(), 'Tune all'),
        readings,
      ),
      element('p', { className: 'chip crowd-hint' }, 'Pick a knight to inspect him. Drag to look around.'),
    );
  }

  show({ animating, drawing, drawCalls, hits, drawn }: Readings): void {
    setText(this.figures.animating, `${animating.toFixed(1)} ms`);
    setText(this.figures.drawing, `${drawing.toFixed(1)} ms`);
    setText(this.figures.drawCalls, number.format(drawCalls));
    setText(this.figures.drawn, number.format(drawn));
    setText(this.figures.hits, number.format(hits));
  }
}

function createSwitch(actions: Actions): HTMLElement {
  const buttons = ['Crowd', 'Plain Animators'].map((name, index) => {
    const choose = (): void => {
      buttons.forEach((each, i) => (each.ariaPressed = String(i === index)));
      actions.setPlain(index === 1);
    };
    return button({ className: 'button small', ariaPressed: String(index === 0) }, choose, name);
  });
  return element('div', { className: 'segmented', role: 'group', ariaLabel: 'Animated by' }, ...buttons);
}
