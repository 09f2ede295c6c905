import { html, nothing } from 'lit-html';
import { walkStates } from '../analysis/walkStates.js';
import { exportController } from '../session/exportController.js';
import type { GraphCanvas } from './graph/GraphCanvas.js';
import {
  canPaste,
  copySelection,
  createGroup,
  createLayer,
  deleteSelection,
  layOutGraph,
  paste,
} from './state/commands.js';
import type { EditorContext } from './state/EditorContext.js';
import type { SidePanel } from './state/EditorState.js';
import { menu, type Choice } from './widgets/controls.js';
import { textButton, toolButton } from './widgets/icons.js';
import { picker } from './widgets/picker.js';

// The bars and buttons around the editor's graph.

const SIDE_PANELS: readonly SidePanel[] = ['Properties', 'Parameters', 'Clips'];

export function commandBar(context: EditorContext, canvas: GraphCanvas): unknown {
  const { editor } = context;
  const { history, selection, selectedStates } = editor;
  const disabled = selectedStates.length + selection.transitions.length === 0;
  const addGroup = (): void => {
    createGroup(editor, canvas.center);
    canvas.onCreate();
  };
  const arrange = (): void => {
    layOutGraph(editor, canvas.aspect);
    canvas.fit();
  };
  return html`<div class="commands">
    ${toolButton('undo', 'Undo', () => editor.undo(), { disabled: !history.canUndo, keys: 'Ctrl+Z' })}
    ${toolButton('redo', 'Redo', () => editor.redo(), { disabled: !history.canRedo, keys: 'Ctrl+Y' })}
    ${textButton('+ State', () => canvas.tool.create(canvas.center))} ${textButton('+ Group', addGroup)}
    ${toolButton('copy', 'Copy', () => copySelection(editor), { disabled, keys: 'Ctrl+C' })}
    ${toolButton('paste', 'Paste', () => paste(editor), { disabled: !canPaste(), keys: 'Ctrl+V' })}
    ${toolButton('trash', 'Delete', () => deleteSelection(editor), { disabled, keys: 'Delete' })}
    ${toolButton('layout', 'Lay out', arrange)} ${finder(context)} ${fileMenu(context)}
  </div>`;
}

export function layerTabs(context: EditorContext): unknown {
  const { editor } = context;
  const [section, faulty] = editor.history.problem?.address ?? [];
  const open = (layer: number): void => {
    editor.select({ layer, group: '' });
    editor.panel = 'Properties';
  };
  const tab = ({ name }: { name: string }, i: number) =>
    html`<button
      aria-pressed=${String(i === editor.selection.layer)}
      ?data-invalid=${section === 'layers' && faulty === i}
      @click=${() => open(i)}
    >
      ${name}
    </button>`;
  const add = (): void => {
    createLayer(editor);
    context.focusField('Name');
  };
  return html`<div class="strip layers" role="group" aria-label="Layers">
    ${editor.draft.layers.map(tab)}${toolButton('plus', 'Add a layer', add)}
  </div>`;
}

export function panelTabs({ editor }: EditorContext): unknown {
  const open = (panel: SidePanel): void => {
    editor.panel = panel;
    editor.invalidate();
  };
  const tab = (panel: SidePanel) =>
    html`<button
      data-panel=${panel}
      aria-pressed=${String(panel === editor.panel)}
      @click=${() => open(panel)}
    >
      ${panel}
    </button>`;
  return html`<div class="strip panels" role="group" aria-label="Panels">${SIDE_PANELS.map(tab)}</div>`;
}

/** What lies over the graph: the trail of open groups, the camera's buttons and the draft's problem. */
export function graphOverlay({ editor }: EditorContext, canvas: GraphCanvas): unknown {
  const keys = editor.selection.group.split('.');
  const step = (label: string, depth: number) =>
    html`<button @click=${() => editor.select({ group: keys.slice(0, depth).join('.') })}>${label}</button>`;
  const toggleAdding = (): void => {
    canvas.tool.addsToSelection = !canvas.tool.addsToSelection;
    editor.invalidate();
  };
  const { problem } = editor.history;
  return html`${editor.selection.group ? html`<nav class="trail" aria-label="Open groups">${[editor.layer.name, ...keys].map(step)}</nav>` : nothing}
    <div class="camera">
      ${toolButton('marquee', 'Select several', toggleAdding, { pressed: canvas.tool.addsToSelection, keys: 'hold Shift' })}
      ${toolButton('minus', 'Zoom out', () => canvas.zoom(-1), { keys: '-' })}
      ${toolButton('plus', 'Zoom in', () => canvas.zoom(1), { keys: '+' })}
      ${toolButton('fit', 'Show all', () => canvas.fit(), { keys: '0' })}
    </div>
    <div class="status" aria-live="polite">
      ${problem ? html`<button @click=${() => editor.revealProblem(problem)}><b>Not playing yet.</b> ${problem.text} The last valid controller plays on.</button>` : nothing}
    </div>`;
}

function finder(context: EditorContext): unknown {
  const { editor } = context;
  const places = new Map<string, { layer: number; name: string }>(
    editor.draft.layers.flatMap((each, layer) =>
      walkStates(each).map(({ name }) => [`${each.name}.${name}`, { layer, name }] as const),
    ),
  );
  const onPick = (path: string | undefined): void => {
    const { layer, name } = places.get(path!)!;
    editor.reveal(layer, name);
    context.focusGraph();
  };
  return picker({ label: 'Find a state', placeholder: 'Find a state', choices: [...places.keys()], onPick });
}

function fileMenu({ inspector, editor }: EditorContext): unknown {
  const actions: Choice<() => string | void>[] = [
    [() => exportController(inspector.session, 'json'), 'Export JSON'],
    [() => exportController(inspector.session, 'ts'), 'Export TypeScript'],
    [() => inspector.chooseFile(), 'Import JSON'],
  ];
  if (editor.history.canRevert)
    actions.push([() => inspector.session.editController((history) => history.revert()), 'Revert all edits']);
  return menu('File', actions, (action) => inspector.attempt(action));
}
