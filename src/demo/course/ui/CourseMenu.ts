import { button, element } from '../../../common/dom/element.js';
import { SECONDS_PER_MISSED_BALL, type Race } from '../race/Race.js';
import { clockText } from './clockText.js';

export interface CourseCommands {
  setPaused(paused: boolean): void;
  restart(): void;
}

/** What a finished run counts as. A tuned one was changed by the inspector, and sets no best time. */
export type Verdict = 'best' | 'finished' | 'tuned';

const HEADINGS: Record<Verdict, string> = {
  best: 'Your best run',
  finished: 'Finished',
  tuned: 'Tuned run: no best time',
};

/** The pause and the result. */
export class CourseMenu {
  readonly view = element('section', { className: 'panel course-menu', hidden: true, 'data-menu': '' });

  constructor(private readonly commands: CourseCommands) {}

  hide(): void {
    this.view.hidden = true;
  }

  showPause(): void {
    const { commands } = this;
    this.show(
      'pause',
      element('h2', {}, 'Paused'),
      element('p', {}, `Each ball left behind adds ${SECONDS_PER_MISSED_BALL} s.`),
      defaultButton('Resume', () => commands.setPaused(false)),
      button({ className: 'button' }, () => commands.restart(), 'Start over'),
    );
  }

  showResult({ seconds, penalty, result }: Race, verdict: Verdict): void {
    const sum = `${clockText(seconds)}, plus ${penalty} s for the balls left behind`;
    this.show(
      'result',
      element('span', { className: 'label' }, HEADINGS[verdict]),
      element('strong', {}, clockText(result)),
      element('p', {}, penalty > 0 ? sum : 'Every ball picked!'),
      defaultButton('Run again', () => this.commands.restart()),
    );
  }

  private show(page: 'pause' | 'result', ...children: HTMLElement[]): void {
    this.view.classList.toggle('course-result', page === 'result');
    this.view.replaceChildren(...children);
    this.view.hidden = false;
  }
}

function defaultButton(label: string, onclick: () => void): HTMLElement {
  return button(
    { className: 'button primary', 'data-default': '' },
    onclick,
    label,
    element('kbd', { className: 'for-keys', ariaHidden: 'true' }, 'Enter'),
    element('kbd', { className: 'for-pad', ariaHidden: 'true' }, 'A'),
  );
}
