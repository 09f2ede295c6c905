import { element, setText } from '../../common/dom/element.js';
import './crowd.css';

export const MOST_KNIGHTS = 5000;

export interface Readings {
  /** Milliseconds a frame. */
  animating: number;
  drawing: number;
  drawCalls: number;
  hits: number;
}

interface Actions {
  setCount(count: number): void;
  setPlain(plain: boolean): void;
}

const number = new Intl.NumberFormat('en');

/** The count, the switch between a crowd and plain animators, and what a frame costs. */
export class Panel {
  private readonly figures = {
    animating: element('dd'),
    drawing: element('dd'),
    drawCalls: element('dd'),
    hits: element('dd'),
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
      entry('Draw calls', figures.drawCalls),
      entry('Hit events', figures.hits),
    );
    hud.append(
      element(
        'section',
        { className: 'panel crowd-panel' },
        createSlider(count, actions),
        createSwitch(actions),
        readings,
      ),
      element('p', { className: 'chip crowd-hint' }, 'Pick a knight to inspect him. Drag to look around.'),
    );
  }

  show({ animating, drawing, drawCalls, hits }: Readings): void {
    setText(this.figures.animating, `${animating.toFixed(1)} ms`);
    setText(this.figures.drawing, `${drawing.toFixed(1)} ms`);
    setText(this.figures.drawCalls, number.format(drawCalls));
    setText(this.figures.hits, number.format(hits));
  }
}

function createSlider(count: number, actions: Actions): HTMLElement {
  const shown = element('strong', {}, number.format(count));
  const slider = element('input', {
    type: 'range',
    min: '10',
    max: String(MOST_KNIGHTS),
    step: '10',
    ariaLabel: 'Knights',
  });
  slider.valueAsNumber = count;
  slider.oninput = () => {
    shown.textContent = number.format(slider.valueAsNumber);
    actions.setCount(slider.valueAsNumber);
  };
  return element('label', {}, shown, ' knights', slider);
}

function createSwitch(actions: Actions): HTMLElement {
  const buttons = ['Crowd', 'Plain Animators'].map((name, index) => {
    const onclick = (): void => {
      buttons.forEach((button, i) => (button.ariaPressed = String(i === index)));
      actions.setPlain(index === 1);
    };
    return element('button', { className: 'button small', ariaPressed: String(index === 0), onclick }, name);
  });
  return element('div', { className: 'segmented', role: 'group', ariaLabel: 'Animated by' }, ...buttons);
}
