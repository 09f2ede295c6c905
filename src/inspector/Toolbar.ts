import { download } from '../common/dom/download.js';
import { element, setAttribute, setText } from '../common/dom/element.js';
import { writeRecording } from './session/recordingFile.js';
import type { Moment, Session } from './session/Session.js';
import type { TimeAxis } from './timeline/TimeAxis.js';
import { iconButton, setIcon } from './ui/iconButton.js';
import type { InspectorContext, Pane } from './ui/InspectorContext.js';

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
    const act = (action: (session: Session) => void) => () => context.attempt(() => action(context.session));
    const save = (session: Session) => {
      session.recorder.capture();
      download('recording.json', writeRecording(session.recording));
    };
    this.toggle = iconButton(
      'pause',
      'Pause',
      act((session) => (session.animator.paused ? session.resume() : session.pause())),
    );
    this.element = element(
      'div',
      { className: 'toolbar' },
      iconButton(
        'back',
        'Back a frame',
        act((session) => session.skip(-1)),
      ),
      this.toggle,
      iconButton(
        'step',
        'Step a frame',
        act((session) => session.step()),
      ),
      this.mode,
      this.detail,
      iconButton('open', 'Open a recording or a controller', () => context.chooseFile()),
      iconButton('save', 'Save the recording', act(save)),
    );
  }

  draw({ live, inspection, animator: { timeScale } }: Moment): void {
    const { animator, file, poseFits, history } = this.context.session;
    const speed = timeScale * (this.context.appTimeScale ?? 1);
    const mode = file ? 'Recording' : !live ? 'Rewound' : animator.paused ? 'Paused' : 'Live';
    const details = [
      !poseFits && 'no pose on this character',
      `${inspection.time.toFixed(2)} s`,
      mode === 'Rewound' && `${(this.axis.latest - this.axis.cursor).toFixed(2)} s ago`,
      speed !== 1 && `×${speed.toFixed(2)}`,
      live && history.isTuned && 'tuned',
      live && history.problem && 'an edit is not valid',
      file?.name,
    ];
    setIcon(this.toggle, animator.paused ? 'play' : 'pause', animator.paused ? 'Resume' : 'Pause');
    setAttribute(this.element, 'data-mode', mode);
    setText(this.mode, mode);
    setText(this.detail, details.filter(Boolean).join(' · '));
    setAttribute(this.detail, 'title', file?.name ?? null);
  }
}
