import { element, setText } from '../../../common/dom/element.js';
import { SECONDS_PER_MISSED_BALL, type Race } from '../race/Race.js';
import type { Move } from '../states/MoveState.js';
import { DASH_COOLDOWN_SECONDS } from '../runner/tuning.js';
import './course.css';

const MOVES: Move[] = ['Idle', 'Walk', 'Run', 'Brake', 'Turn', 'Dash', 'Jump', 'Fall', 'Land', 'Cheer'];

/** Advice for the stretch of track between two values of x. */
const TIPS = [
  { from: -20, to: 4, text: 'Race to the castle, and pick the balls on the way' },
  { from: 10, to: 14, text: 'Hold the jump to go higher' },
  { from: 26.5, to: 31, text: 'Dash through the crates' },
  { from: 34.5, to: 39, text: 'Jump, then dash in the air' },
  { from: 45, to: 50, text: 'Toadstools are bouncy' },
  { from: 82.5, to: 88, text: 'Hop up and turn back for five more balls' },
];

const clockText = (seconds: number): string => `${seconds.toFixed(2)} s`;

/** The clock, the balls, the state that he is in, tips and the result. */
export class CourseHud {
  private readonly time = element('strong');
  private readonly balls = element('strong');
  private readonly best = element('strong');
  private readonly moves = MOVES.map((move) => element('li', {}, move));
  private readonly path = element('strong');
  private readonly cooldown = element('progress', { max: 1, ariaLabel: 'Dash ready' });
  private readonly tip = element('p', { className: 'chip course-tip' });
  private readonly result = element('section', { className: 'panel course-result', hidden: true });
  private readonly again = element('button', { className: 'button primary' }, 'Run again');

  constructor(
    private readonly race: Race,
    hud: HTMLElement,
    restart: () => void,
  ) {
    const labelled = (label: string, value: Node) =>
      element('div', {}, element('span', { className: 'label' }, label), value);
    const score = [labelled('Time', this.time), labelled('Balls', this.balls), labelled('Best', this.best)];
    // Up here, since beside the touch buttons a stray thumb would throw a run away.
    const reset = element(
      'button',
      { className: 'button small', ariaLabel: 'Restart', title: 'Restart' },
      '↺',
    );
    const state = element(
      'section',
      { className: 'panel course-state', ariaLabel: 'Current state' },
      element('ol', {}, ...this.moves),
      element('footer', {}, labelled('Animator', this.path), labelled('Dash', this.cooldown)),
    );
    hud.append(
      element(
        'div',
        { className: 'course-top' },
        element('section', { className: 'panel course-score' }, ...score, reset),
        state,
      ),
      this.tip,
      this.result,
    );
    for (const button of [this.again, reset]) button.addEventListener('click', restart);
  }

  draw(bestSeconds: number | null): void {
    const { seconds, picked, layout, moves, animator, runner, phase } = this.race;
    setText(this.time, clockText(seconds));
    setText(this.balls, `${picked.size} / ${layout.balls.length}`);
    setText(this.best, bestSeconds === null ? '–' : clockText(bestSeconds));
    this.moves.forEach((item, index) => item.classList.toggle('current', MOVES[index] === moves.current));
    setText(this.path, animator.state().path);
    this.cooldown.value = 1 - runner.timers.dashCooldown / DASH_COOLDOWN_SECONDS;

    const tip = TIPS.find(({ from, to }) => runner.x > from && runner.x < to);
    this.tip.hidden = !tip;
    if (tip) setText(this.tip, tip.text);
    this.result.hidden = phase !== 'finished';
  }

  announceResult(isBest: boolean): void {
    const { seconds, missed, result } = this.race;
    const sum = `${clockText(seconds)}, plus ${missed * SECONDS_PER_MISSED_BALL} s for the balls left behind`;
    this.result.replaceChildren(
      element('span', { className: 'label' }, isBest ? 'Your best run' : 'Finished'),
      element('strong', {}, clockText(result)),
      element('p', {}, missed > 0 ? sum : 'Every ball picked!'),
      this.again,
    );
  }
}
