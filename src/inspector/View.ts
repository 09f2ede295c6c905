import { messageOf } from '../common/validation/messages.js';
import { FileDropZone } from './FileDropZone.js';
import { Graphs } from './graph/Graphs.js';
import { Notice } from './Notice.js';
import { Log } from './panes/Log.js';
import { Panel } from './panes/Panel.js';
import { Tune } from './panes/Tune.js';
import { Warnings } from './panes/Warnings.js';
import { WhyNot } from './panes/WhyNot.js';
import type { Session } from './session/Session.js';
import { Curves } from './timeline/Curves.js';
import { Timeline } from './timeline/Timeline.js';
import { TimeAxis } from './timeline/TimeAxis.js';
import { Toolbar } from './Toolbar.js';
import type { InspectorContext } from './ui/InspectorContext.js';
import { element, setAttribute } from '../common/dom/element.js';
import { iconButton } from './ui/iconButton.js';
import { shareKeys } from './ui/shareKeys.js';
import { Tabs } from './ui/Tabs.js';

type TabName = 'Graph' | 'Panel' | 'Why not' | 'Curves' | 'Log' | 'Tune' | 'Warnings';

/** The inspector's window. The graphs and the timeline are always drawn; of the panes, only the one on show. */
export class View implements InspectorContext {
  selected: string | null = null;
  private readonly root = element('section', { className: 'inspector', 'aria-label': 'Animator inspector' });
  private readonly axis = new TimeAxis();
  private readonly notice = new Notice();
  private readonly graphs = new Graphs(this);
  private readonly warnings = new Warnings(this);
  private readonly toolbar: Toolbar;
  private readonly timeline: Timeline;
  private readonly curves: Curves;
  private readonly tabs: Tabs<TabName>;
  private readonly dropZone: FileDropZone;

  constructor(
    shadow: ShadowRoot,
    readonly session: Session,
    onClose: ((event: MouseEvent) => void) | null,
  ) {
    const { root, axis, notice, graphs } = this;
    this.toolbar = new Toolbar(this, axis);
    if (onClose) this.toolbar.element.append(iconButton('close', 'Close the inspector', onClose));
    this.timeline = new Timeline(axis, session);
    this.curves = new Curves(axis, session);
    this.dropZone = new FileDropZone(root, session, notice);
    const panes = {
      Graph: null,
      Panel: new Panel(this),
      'Why not': new WhyNot(this),
      Curves: this.curves,
      Log: new Log(session),
      Tune: new Tune(this),
      Warnings: this.warnings,
    };
    this.tabs = new Tabs<TabName>(panes, 'Panel', session.redraw);
    const { list, panel } = this.tabs;
    root.append(
      this.toolbar.element,
      notice.element,
      graphs.element,
      this.timeline.element,
      list,
      panel,
      this.dropZone.input,
    );
    shareKeys(root);
    shadow.append(element('div', { className: 'box' }, root));
    // A short window has room for the graphs or a pane, not both.
    if (getComputedStyle(graphs.element).display === 'none') this.tabs.select('Graph');
  }

  draw(): void {
    const { session, tabs, warnings } = this;
    const moment = session.moment();
    const { frames } = session.recording;
    const latest = session.file ? frames.at(-1)!.clock : session.recorder.clock;
    this.axis.follow(frames[0].clock, latest, moment.clock);
    setAttribute(this.root, 'data-tab', tabs.current);
    for (const pane of [this.toolbar, this.timeline, this.graphs, warnings, tabs.pane]) pane?.draw(moment);
    setAttribute(tabs.tab('Warnings'), 'data-count', warnings.count || null);
  }

  select(path: string | null): void {
    this.selected = path;
    this.session.redraw();
  }

  explain(path: string): void {
    if (this.tabs.current !== 'Tune') this.tabs.select('Why not');
    this.select(path);
  }

  attempt(action: () => void): void {
    try {
      action();
      this.notice.info();
    } catch (error) {
      this.notice.error(messageOf(error));
    }
    this.session.redraw();
  }

  chooseFile(): void {
    this.dropZone.input.click();
  }

  dispose(): void {
    for (const part of [this.graphs, this.timeline, this.curves]) part.dispose();
  }
}
