import { writeRecording } from './session/recordingFile.js';
import type { Moment } from './session/Session.js';
import type { TimeAxis } from './timeline/TimeAxis.js';
import type { InspectorContext, Pane } from './ui/InspectorContext.js';
import { download } from '../common/dom/download.js';
import { element, setAttribute, setText } from '../common/dom/element.js';
import { iconButton, setIcon } from './ui/iconButton.js';

/** Pause, step, save and open, and a line that says what is on show. */
export class Toolbar implements Pane {
  readonly element: HTMLElement;
  private readonly toggle: HTMLButtonElement;
  private readonly mode = element('b', { className: 'mode' });
  private readonly detail = element('span', { className: 'detail' });

  constructor(
    private readonly context: InspectorContext,
    private readonly axis: TimeAxis,
  ) {
    const { session } = context;
    const act = (action: () => void) => () => context.attempt(action);
    const save = () => {
      session.recorder.capture();
      download('recording.json', writeRecording(session.recording));
    };
    this.toggle = iconButton(
      'pause',
      'Pause',
      act(() => (session.animator.paused ? session.resume() : session.pause())),
    );
    this.element = element(
      'div',
      { className: 'toolbar' },
      iconButton(
        'back',
        'Back a frame',
        act(() => session.skip(-1)),
      ),
      this.toggle,
      iconButton(
        'step',
        'Step a frame',
        act(() => session.step()),
      ),
      this.mode,
      this.detail,
      iconButton('open', 'Open a recording or a controller', () => context.chooseFile()),
      iconButton('save', 'Save the recording', act(save)),
    );
  }

  draw({ live, inspection, timeScale }: Moment): void {
    const { animator, file, poseFits, isTuned } = this.context.session;
    const mode = file ? 'Recording' : !live ? 'Rewound' : animator.paused ? 'Paused' : 'Live';
    const details = [
      !poseFits && 'no pose on this character',
      `${inspection.time.toFixed(2)} s`,
      mode === 'Rewound' && `${(this.axis.latest - this.axis.cursor).toFixed(2)} s ago`,
      timeScale !== 1 && `×${timeScale.toFixed(2)}`,
      live && isTuned && 'tuned',
      file?.name,
    ];
    setIcon(this.toggle, animator.paused ? 'play' : 'pause', animator.paused ? 'Resume' : 'Pause');
    setAttribute(this.element, 'data-mode', mode);
    setText(this.mode, mode);
    setText(this.detail, details.filter(Boolean).join(' · '));
    setAttribute(this.detail, 'title', file?.name ?? null);
  }
}
