import { element, setText } from '../../../common/dom/element.js';
import type { Game } from '../rules/Game.js';
import type { Phase } from '../rules/phases.js';
import type { Round } from '../rules/Round.js';
import { createOptions } from './createOptions.js';
import logo from './logo.svg';
import type { Saves } from './Saves.js';
import { formatScore } from './Scoreboard.js';

const HEADLINES = { won: 'You win!', lost: 'The rival wins', drawn: 'A dead heat!', solo: "Time's up!" };
const RULES = [
  'Take several in one swing for more points.',
  'Keep picking, without a miss, to build up to ×4.',
  'Chain three swings: the last scores double.',
  'A golden ball adds five seconds.',
  'Swing at the rival to daze him.',
];

/** The title, the pause and the result. */
export class Menus {
  readonly view = element('div', { className: 'menu' });
  private readonly best = element('p', { className: 'best' });
  private shown: Phase | null = null;
  private newBest = false;

  /** `onChange` runs after each choice made here. */
  constructor(
    private readonly game: Game,
    private readonly saves: Saves,
    private readonly onChange: () => void,
  ) {
    game.listen(({ type }) => {
      if (type === 'start') this.shown = null;
      if (type === 'over') this.newBest = saves.offer(game.round!.settings, game.round!.player.tally.score);
    });
  }

  draw(): void {
    const { phase, round, settings } = this.game;
    const best = this.saves.best(settings);
    setText(this.best, best > 0 ? `Best ${formatScore(best)}` : '');
    if (phase === this.shown) return;
    this.shown = phase;
    const pages = {
      title: () => this.title(),
      paused: () => this.pause(),
      over: () => this.result(round!),
      playing: () => [],
    };
    this.view.replaceChildren(...pages[phase]());
  }

  private title(): HTMLElement[] {
    return [
      element('h1', {}, element('img', { src: logo, alt: 'Pick the Balls', draggable: false })),
      panel(
        element('p', {}, 'One minute. One sword. Swing at every ball you can reach.'),
        this.playButton('Play'),
        this.options(),
        this.best,
      ),
    ];
  }

  private pause(): HTMLElement[] {
    const quit = element(
      'button',
      { className: 'button', onclick: () => this.choose(() => this.game.quit()) },
      'Quit to title',
    );
    const rules = element('ul', {}, ...RULES.map((rule) => element('li', {}, rule)));
    return [panel(element('h2', {}, 'Paused'), rules, this.playButton('Resume'), quit)];
  }

  private result({ outcome, player: { tally }, rival }: Round): HTMLElement[] {
    const figure = (name: string, value: number) =>
      element('div', {}, element('b', {}, formatScore(value)), element('span', { className: 'label' }, name));
    const heading = element(
      'header',
      { className: 'outlined' },
      element('h2', {}, HEADLINES[outcome]),
      element('strong', {}, formatScore(tally.score)),
    );
    if (this.newBest) heading.append(element('em', {}, 'New best!'));
    const figures = element(
      'div',
      { className: 'figures' },
      figure('Balls', tally.balls),
      figure('Streak', tally.longestStreak),
      rival ? figure('Rival', rival.tally.score) : figure('Best swing', tally.mostInOneSwing),
    );
    return [heading, panel(figures, this.playButton('Play again'), this.options(), this.best)];
  }

  private playButton(label: string): HTMLElement {
    return element(
      'button',
      { className: 'button primary', onclick: () => this.choose(() => this.game.play()) },
      label,
      element('kbd', { className: 'for-keys', ariaHidden: 'true' }, 'Enter'),
      element('kbd', { className: 'for-pad', ariaHidden: 'true' }, 'A'),
    );
  }

  private options(): HTMLElement {
    return createOptions(this.game.settings, (changes) =>
      this.choose(() => {
        this.saves.settings.save(changes);
        this.game.settings = this.saves.settings.value;
      }),
    );
  }

  private choose(act: () => void): void {
    act();
    this.onChange();
  }
}

function panel(...children: HTMLElement[]): HTMLElement {
  return element('section', { className: 'panel' }, ...children);
}
