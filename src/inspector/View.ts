import { element, setAttribute } from '../common/dom/element.js';
import { messageOf } from '../common/validation/messages.js';
import { FileDropZone } from './FileDropZone.js';
import { Graphs } from './graph/Graphs.js';
import { Notice } from './Notice.js';
import { EditorLoader } from './panes/EditorLoader.js';
import { Log } from './panes/Log.js';
import { Panel } from './panes/Panel.js';
import { Tune } from './panes/Tune.js';
import { Warnings } from './panes/Warnings.js';
import { WhyNot } from './panes/WhyNot.js';
import type { Session } from './session/Session.js';
import type { Sessions } from './session/Sessions.js';
import { Curves } from './timeline/Curves.js';
import { TimeAxis } from './timeline/TimeAxis.js';
import { Timeline } from './timeline/Timeline.js';
import { Toolbar } from './Toolbar.js';
import { iconButton, setIcon } from './ui/iconButton.js';
import type { InspectorContext } from './ui/InspectorContext.js';
import { shareKeys } from './ui/shareKeys.js';
import { Tabs } from './ui/Tabs.js';

type TabName = 'Graph' | 'Panel' | 'Edit' | 'Why not' | 'Curves' | 'Log' | 'Tune' | 'Warnings';

export interface ViewHooks {
  readonly onClose?: (event: MouseEvent) => void;
  readonly onExpand?: (expanded: boolean) => void;
  readonly onTimeScale?: (scale: number) => void;
}

/** The inspector's window: a toolbar, the graphs, the timeline and one pane at a time. */
export class View implements InspectorContext {
  selected: string | null = null;
  appTimeScale: number | null;
  private readonly root = element('section', { className: 'inspector', 'aria-label': 'Animator inspector' });
  private readonly axis = new TimeAxis();
  private readonly notice = new Notice();
  private readonly graphs = new Graphs(this);
  private readonly warnings = new Warnings(this);
  private readonly editor = new EditorLoader(this);
  private readonly expandButton = iconButton('expand', 'Expand', () => this.setExpanded(!this.expanded));
  private readonly toolbar: Toolbar;
  private readonly timeline: Timeline;
  private readonly curves: Curves;
  private readonly tabs: Tabs<TabName>;
  private readonly dropZone: FileDropZone;
  private expanded = false;

  constructor(
    shadow: ShadowRoot,
    private readonly sessions: Sessions,
    private readonly hooks: ViewHooks,
  ) {
    const { root, axis, notice, graphs } = this;
    this.appTimeScale = hooks.onTimeScale ? 1 : null;
    this.toolbar = new Toolbar(this, axis);
    if (hooks.onExpand) this.toolbar.element.append(this.expandButton);
    if (hooks.onClose) this.toolbar.element.append(iconButton('close', 'Close the inspector', hooks.onClose));
    this.timeline = new Timeline(axis, this);
    this.curves = new Curves(axis, this);
    this.dropZone = new FileDropZone(root, this, notice);
    const panes = {
      Graph: null,
      Panel: new Panel(this),
      Edit: this.editor,
      'Why not': new WhyNot(this),
      Curves: this.curves,
      Log: new Log(this),
      Tune: new Tune(this),
      Warnings: this.warnings,
    };
    this.tabs = new Tabs<TabName>(panes, 'Panel', (tab, previous) => this.switchTab(tab, previous));
    const { list, panel } = this.tabs;
    root.append(this.toolbar.element, notice.element, graphs.element, this.timeline.element);
    root.append(list, panel, this.dropZone.input);
    shareKeys(root);
    shadow.append(element('div', { className: 'box' }, root));
  }

  get session(): Session {
    return this.sessions.current;
  }

  draw(): void {
    const { session, tabs, warnings } = this;
    session.history.sync();
    const moment = session.moment();
    const { frames } = session.recording;
    const latest = session.file ? frames.at(-1)!.clock : session.recorder.clock;
    this.axis.follow(frames[0].clock, latest, moment.clock);
    setAttribute(this.root, 'data-tab', tabs.current);
    // The editor hides these, and laying the graphs out after every edit would slow it down.
    const overview = tabs.current === 'Edit' ? [] : [this.timeline, this.graphs];
    for (const pane of [this.toolbar, ...overview, warnings, tabs.pane]) pane?.draw(moment);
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

  async showEditor(): Promise<void> {
    this.tabs.select('Edit');
    await this.editor.load();
  }

  setTimeScale(scale: number): void {
    if (!this.hooks.onTimeScale) return this.session.edit((animator) => (animator.timeScale = scale));
    this.appTimeScale = scale;
    this.hooks.onTimeScale(scale);
  }

  attempt(action: () => string | void): void {
    try {
      this.notice.info(action() ?? '');
    } catch (error) {
      this.notice.error(messageOf(error));
    }
    this.session.redraw();
  }

  chooseFile(): void {
    this.dropZone.input.click();
  }

  focus(): void {
    this.tabs.tab(this.tabs.current).focus({ preventScroll: true });
  }

  /** Ends whatever runs only while the window is on show. */
  close(): void {
    this.editor.hide();
  }

  dispose(): void {
    for (const part of [this.graphs, this.timeline, this.curves, this.editor]) part.dispose();
  }

  private switchTab(tab: TabName, previous: TabName): void {
    if (previous === 'Edit') this.editor.hide();
    if (tab === 'Edit') void this.editor.load();
    if (tab === 'Edit' || previous === 'Edit') this.setExpanded(tab === 'Edit');
    this.session.redraw();
  }

  private setExpanded(expanded: boolean): void {
    this.expanded = expanded;
    setIcon(this.expandButton, expanded ? 'shrink' : 'expand', expanded ? 'Shrink' : 'Expand');
    this.hooks.onExpand?.(expanded);
  }
}
