import type { ControllerDefinition, LayerDefinition } from '../../../index.js';
import { isWithin } from '../../analysis/outlineLayers.js';
import { sourcesOf } from '../../analysis/transitionSources.js';
import type { EditHistory } from '../../session/EditHistory.js';
import { isSameData } from '../../session/mergeEdits.js';
import type { Problem } from '../../session/Problem.js';
import type { InspectorContext } from '../../ui/InspectorContext.js';
import { ANY_STATE, groupGraph, OUTSIDE, type GroupGraph } from '../model/groupGraph.js';
import { parentOf, stateAt } from '../model/names.js';
import { placeNewNodes } from '../model/placement.js';
import type { PlotScale } from '../widgets/PlotScale.js';

/** Which graph is open, and what is selected in it. */
export interface Selection {
  readonly layer: number;
  /** The open group's name, or `''` for the top of the layer. */
  readonly group: string;
  readonly nodes: readonly string[];
  /** Places in the layer's `transitions`. */
  readonly transitions: readonly number[];
}

export type SidePanel = 'Properties' | 'Parameters' | 'Clips';

/** A new draft, with what to select in it. */
export type EditResult =
  | ControllerDefinition
  | { readonly draft: ControllerDefinition; readonly select: Partial<Selection> };

const NOTHING = { nodes: [], transitions: [] } as const;

/** What the editor shows, and the one way in which it changes the draft. It touches no DOM. */
export class EditorState {
  selection: Selection = { layer: 0, group: '', ...NOTHING };
  panel: SidePanel = 'Properties';
  /** The clip that the Clips panel shows. */
  clip: string | null = null;
  /** The children that lead from the selected state's blend to the nested one that is open. */
  blendPath: readonly number[] = [];
  /** The transition that was just drawn, for as long as it stays selected. */
  newTransition: number | null = null;
  /** While a point is dragged, its plot keeps its axes. Otherwise they would move under the pointer. */
  heldPlot: { readonly key: string; readonly scale: PlotScale } | null = null;
  /** Where new events, windows and markers go: the place in the clip that was last scrubbed to. */
  scrubbedTo = 0.5;
  /** A parameter's row keeps its key through a rename or a move, and with it the focus. */
  readonly parameterRowKeys = new Map<string, object>();
  /** Counts changes, so that the editor renders only after one. */
  revision = 0;
  /** Counts new selections, as against edits of what is selected. */
  selectionCount = 0;
  private source: ControllerDefinition | null = null;
  private placed!: ControllerDefinition;
  private cachedGraph: GroupGraph | null = null;
  /** What was selected when each draft was left, which undo and redo bring back. */
  private readonly selections = new WeakMap<ControllerDefinition, Selection>();

  constructor(private readonly context: Pick<InspectorContext, 'session' | 'attempt'>) {}

  get history(): EditHistory {
    return this.context.session.history;
  }

  /** The history's draft with a position for every node. The next edit saves those positions. */
  get draft(): ControllerDefinition {
    this.refresh();
    return this.placed;
  }

  get layer(): LayerDefinition {
    return this.draft.layers[this.selection.layer];
  }

  get graph(): GroupGraph {
    const { draft, selection } = this;
    return (this.cachedGraph ??= groupGraph(draft, selection.layer, selection.group));
  }

  /** The selected states and groups, without the nodes that are neither. */
  get selectedStates(): string[] {
    return this.selection.nodes.filter((name) => name !== ANY_STATE && name !== OUTSIDE);
  }

  /** Catches up with a draft that an undo, another pane or the app has changed. */
  refresh(): void {
    const { draft } = this.history;
    if (draft === this.source) return;
    this.source = draft;
    this.placed = placeNewNodes(draft);
    this.setSelection(this.selection);
  }

  /** Changes the draft, or shows why it cannot. Edits with the same `gesture` are one undo step. */
  edit(change: (draft: ControllerDefinition) => EditResult, gesture: object | null = null): void {
    this.context.attempt(() => {
      const result = change(this.draft);
      const { draft, select } = 'draft' in result ? result : { draft: result, select: null };
      const { selection } = this;
      this.selections.set(this.history.draft, selection);
      if (draft !== this.draft)
        this.context.session.editController((history) => history.edit(placeNewNodes(draft), gesture));
      this.refresh();
      if (select) this.select({ layer: selection.layer, group: selection.group, ...select });
    });
    this.invalidate();
  }

  undo(): void {
    this.travel((history) => history.undo());
  }

  redo(): void {
    this.travel((history) => history.redo());
  }

  /** Replaces the selection. The layer and the group stay unless they are given. */
  select(next: Partial<Selection>): void {
    this.refresh();
    this.blendPath = [];
    this.newTransition = null;
    this.selectionCount++;
    this.setSelection({ ...this.selection, ...NOTHING, ...next });
  }

  /** Opens the graph that holds a state, and selects it. */
  reveal(layer: number, name: string): void {
    this.select({ layer, group: parentOf(name), nodes: [name] });
    this.panel = 'Properties';
  }

  /** Opens the innermost graph that shows a transition whole, and selects it. */
  revealTransition(layer: number, index: number): void {
    const transition = this.draft.layers[layer].transitions![index];
    let group = parentOf(transition.to);
    while (group && !sourcesOf(transition).every((source) => isWithin(source, group)))
      group = parentOf(group);
    this.select({ layer, group, transitions: [index] });
    this.panel = 'Properties';
  }

  revealProblem({ address }: Problem): void {
    const [section, key, ...rest] = address;
    if (section === 'parameters') this.panel = 'Parameters';
    else if (section !== 'layers') Object.assign(this, { panel: 'Clips', clip: key ?? this.clip });
    else if (rest[0] === 'transitions' && rest.length > 1)
      this.revealTransition(Number(key), Number(rest[1]));
    else this.reveal(Number(key ?? 0), stateNameIn(rest));
    this.blendPath = section === 'layers' ? nestedBlendIn(rest) : this.blendPath;
    this.invalidate();
  }

  invalidate(): void {
    this.revision++;
    this.context.session.redraw();
  }

  private travel(move: (history: EditHistory) => void): void {
    this.context.attempt(() => {
      if (!this.selections.has(this.history.draft)) this.selections.set(this.history.draft, this.selection);
      this.context.session.editController(move);
      this.refresh();
      const selection = this.selections.get(this.history.draft) ?? this.selection;
      if (!isSameData(selection, this.selection)) this.select(selection);
    });
  }

  /** Keeps only what exists in the draft. */
  private setSelection(wanted: Selection): void {
    const draft = this.placed;
    const layer = Math.min(wanted.layer, draft.layers.length - 1);
    let { group } = wanted;
    while (group && !stateAt(draft, layer, group)?.states) group = parentOf(group);
    this.cachedGraph = groupGraph(draft, layer, group);
    const nodes = wanted.nodes.filter((name) => this.cachedGraph!.nodes.has(name));
    const transitions = wanted.transitions.filter((index) => draft.layers[layer].transitions?.[index]);
    this.selection = { layer, group, nodes, transitions };
    this.invalidate();
  }
}

/** The state that an address within a layer lies in, or `''`. */
export function stateNameIn([first, key, ...rest]: Problem['address']): string {
  if (first !== 'states' || key === undefined) return '';
  const inner = stateNameIn(rest);
  return inner ? `${key}.${inner}` : String(key);
}

/** The children that lead to the innermost blend that an address lies in. */
function nestedBlendIn(address: Problem['address']): number[] {
  return address.flatMap((key, i) => (typeof key === 'number' && address[i + 1] === 'blend' ? key : []));
}
