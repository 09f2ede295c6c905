import type { LogEntry } from '../session/Recording.js';
import type { Moment, Session } from '../session/Session.js';
import type { Pane } from '../ui/InspectorContext.js';
import { button, element, setAttribute, setText } from '../../common/dom/element.js';
import { Rows, type Row } from '../ui/Rows.js';
import { filterLog } from '../session/filterLog.js';

interface Line {
  readonly entry: LogEntry;
  /** Against the moment on show. `now` is the newest entry of a rewound moment. */
  readonly when: 'before' | 'now' | 'after';
}

const MAX_LINES = 120;

/** Events, transitions and parameter changes, newest first. Choosing one rewinds to it. */
export class Log implements Pane {
  readonly element: HTMLElement;
  private readonly filter = element('input', {
    type: 'search',
    'aria-label': 'Filter the log',
    placeholder: 'Filter: hit attack, or -step to hide',
  });
  private readonly count = element('span', { className: 'note' });
  private readonly lines = new Rows(element('div', { className: 'scroll' }), () => this.createLine());
  private shown: readonly unknown[] = [];

  constructor(private readonly session: Session) {
    this.filter.addEventListener('input', session.redraw);
    const bar = element('div', { className: 'bar' }, this.filter, this.count);
    this.element = element('div', { className: 'log' }, bar, this.lines.element);
  }

  draw({ live, clock }: Moment): void {
    const { log } = this.session.recording;
    const state = [log[0], log.at(-1), this.filter.value, live || clock];
    if (state.every((each, i) => each === this.shown[i])) return;
    this.shown = state;

    const entries = filterLog(log, this.filter.value).reverse();
    const later = live ? 0 : entries.filter((entry) => entry.clock > clock + 1e-9).length;
    const lines = entries.map((entry, i): Line => ({
      entry,
      when: i < later ? 'after' : i === later && !live ? 'now' : 'before',
    }));
    // Half a page at a time, so that a click does not shift the lines under it.
    const first = Math.max(0, Math.round(later / (MAX_LINES / 2)) - 1) * (MAX_LINES / 2);
    this.lines.show(lines.slice(first, first + MAX_LINES));
    setText(this.count, `${Math.min(entries.length - first, MAX_LINES)} of ${log.length}`);
    if (!live) this.revealPresent();
  }

  private revealPresent(): void {
    const list = this.lines.element;
    const line = list.querySelector<HTMLElement>('.now');
    if (!line) return;
    const top = line.offsetTop - list.scrollTop;
    if (top < 0 || top + line.offsetHeight > list.clientHeight)
      list.scrollTop = line.offsetTop - list.clientHeight / 2;
  }

  private createLine(): Row<Line> {
    let clock = 0;
    const cells = [element('time'), element('span'), element('b'), element('small')];
    const line = button({}, () => this.session.seek(clock), ...cells);
    return {
      element: line,
      show({ entry, when }) {
        const texts = [entry.time.toFixed(3), entry.source, entry.text, entry.detail];
        clock = entry.clock;
        cells.forEach((cell, i) => setText(cell, texts[i]));
        setAttribute(line, 'title', texts.join(' '));
        setAttribute(line, 'class', `${entry.kind} ${when}`);
      },
    };
  }
}
