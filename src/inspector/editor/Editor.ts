import { html, render } from 'lit-html';
import { ref } from 'lit-html/directives/ref.js';
import { element } from '../../common/dom/element.js';
import type { Controller } from '../../index.js';
import type { Moment } from '../session/Session.js';
import type { InspectorContext, Pane } from '../ui/InspectorContext.js';
import { commandBar, graphOverlay, layerTabs, panelTabs } from './chrome.js';
import { clipsForm } from './forms/clipsForm.js';
import { parametersForm } from './forms/parametersForm.js';
import { selectionForm } from './forms/selectionForm.js';
import { GraphCanvas } from './graph/GraphCanvas.js';
import { runShortcut } from './shortcuts.js';
import type { EditorContext, LayerInspection } from './state/EditorContext.js';
import { EditorState } from './state/EditorState.js';
import { TransitionPreview } from './state/TransitionPreview.js';
import { EDITOR_STYLES } from './styles.js';

/**
 * The controller editor: a graph, and forms for what is selected in it.
 *
 * Every edit makes a new draft through the pure functions in `model/`, and gives it to the session's
 * `EditHistory`, which plays it if it is valid. The templates then render again from that draft. Between edits,
 * a draw only updates the elements that follow playback.
 */
export class Editor implements Pane {
  readonly element = element('div', {
    className: 'editor',
    role: 'application',
    ariaLabel: 'Controller editor',
  });
  private readonly state: EditorState;
  private readonly canvas: GraphCanvas;
  private readonly preview = new TransitionPreview();
  private readonly sheet = new CSSStyleSheet();
  private context: EditorContext | null = null;
  /** The app's controller at the last draw. Another one may have its nodes anywhere. */
  private original: Controller | null = null;
  private rendered: readonly unknown[] = [];
  private frameUpdates: ((moment: Moment) => void)[] = [];
  private afterRender: (() => void) | null = null;

  constructor(private readonly inspector: InspectorContext) {
    this.state = new EditorState(inspector);
    this.canvas = new GraphCanvas(this.state, () => this.focusField('Name'));
    this.sheet.replaceSync(EDITOR_STYLES);
    this.element.addEventListener(
      'keydown',
      (event) => this.context && runShortcut(event, this.context, this.canvas),
    );
  }

  draw(moment: Moment): void {
    const { state, inspector } = this;
    state.refresh();
    const { history, selection, layer } = state;
    const isPreviewed =
      selection.transitions.length === 1 &&
      this.preview.isPlaying(inspector.session, layer.name, selection.transitions[0]);
    if (!isPreviewed) this.preview.stop();
    if (history.original !== this.original) this.canvas.forgetViews();
    this.original = history.original;
    const locks = history.lockedNames();
    const inputs = [state.revision, history, moment.setup, locks.count];
    if (inputs.some((input, i) => input !== this.rendered[i])) this.render(this.createContext(moment, locks));
    this.rendered = inputs;
    this.canvas.lights.show(this.playingLayer(moment), state.graph, selection.group);
    for (const update of this.frameUpdates) update(moment);
  }

  hide(): void {
    this.preview.stop();
    this.rendered = [];
  }

  dispose(): void {
    this.hide();
    this.canvas.dispose();
  }

  private render(context: EditorContext): void {
    const { canvas, element: root, state } = this;
    const shadow = root.getRootNode() as ShadowRoot;
    if (!shadow.adoptedStyleSheets.includes(this.sheet))
      shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, this.sheet];
    const hadFocus = root.matches(':focus-within');
    this.context = context;
    this.frameUpdates = [];
    root.dataset.panel = state.panel;
    render(
      html`${commandBar(context, canvas)}${layerTabs(context)}
        <div class="board">${canvas.element}${canvas.lights.element}${graphOverlay(context, canvas)}</div>
        ${panelTabs(context)}
        <div class="form main">${state.panel === 'Clips' ? clipsForm(context) : selectionForm(context)}</div>
        <div class="form parameters">${parametersForm(context)}</div>`,
      root,
    );
    canvas.render(context);
    this.afterRender?.();
    this.afterRender = null;
    // A button that removes or disables itself takes the focus with it, and the shortcuts would stop working.
    if (hadFocus && !root.querySelector(':focus:not(:disabled)')) canvas.focus();
  }

  private createContext(moment: Moment, locks: EditorContext['locks']): EditorContext {
    return {
      inspector: this.inspector,
      editor: this.state,
      preview: this.preview,
      locks,
      clips: moment.setup.clipNames.sort((a, b) => a.localeCompare(b)),
      onFrame: (update) =>
        ref((target) => target && this.frameUpdates.push((now) => update(target as never, now))),
      playingLayer: (now) => this.playingLayer(now),
      focusField: (label) => this.focusField(label),
      focusGraph: () => this.runAfterRender(() => this.canvas.focus()),
    };
  }

  private playingLayer({ inspection }: Moment): LayerInspection | undefined {
    return this.preview.layer ?? inspection.layers.find(({ name }) => name === this.state.layer.name);
  }

  private focusField(label: string): void {
    if (label === 'Name') this.state.panel = 'Properties';
    this.runAfterRender(() => {
      // On a touch screen the keyboard would open, and cover what was just made.
      if (matchMedia('(pointer: coarse)').matches) return;
      const field = [...this.element.querySelectorAll('input')].findLast(
        ({ ariaLabel }) => ariaLabel === label,
      );
      field?.focus();
      field?.select();
    });
  }

  private runAfterRender(action: () => void): void {
    this.afterRender = action;
    this.state.invalidate();
  }
}
