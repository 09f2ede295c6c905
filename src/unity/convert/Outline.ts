import type { Machine, Point, State, Transition } from '../mecanim/graph.js';
import { statesIn } from '../mecanim/walk.js';
import type { Report } from '../report/Report.js';
import { NameScope } from './NameScope.js';

/** Something that becomes a state of ours. Paths leave out the layer's name. */
export type Node = StateNode | Junction;

export interface StateNode {
  readonly kind: 'state';
  readonly name: string;
  readonly path: string;
  readonly group: Group;
  readonly state: State;
}

/** An Entry or Exit node that has a choice to make. It becomes an empty state that is passed through at once. */
export interface Junction {
  readonly kind: 'entry' | 'exit';
  readonly name: string;
  readonly path: string;
  readonly group: Group;
  readonly position: Point;
  readonly transitions: readonly Transition[];
}

/** A machine. The layer's own has no parent, and an empty path. */
export interface Group {
  readonly name: string;
  readonly path: string;
  readonly parent: Group | null;
  readonly machine: Machine;
  readonly nodes: Node[];
  readonly groups: Group[];
  entry?: Junction;
  exit?: Junction;
}

/** Where a transition leads: the node, and the path that `to` gives for it, which may be its group's. */
export interface Target {
  readonly node: Node;
  readonly to: string;
}

/** One layer's machines and states under their new names, and the rules for where Entry and Exit lead. */
export class Outline {
  readonly root: Group;
  /** Outermost first. */
  readonly groups: Group[] = [];
  private readonly states = new Map<string | undefined, StateNode>();
  private readonly groupsById = new Map<string | undefined, Group>();

  constructor(
    machine: Machine,
    private readonly layerName: string,
    private readonly report: Report,
  ) {
    this.root = this.addGroup(machine, '', '', null);
  }

  get isEmpty(): boolean {
    return this.states.size === 0;
  }

  /** The path as an animator knows it, for notes. */
  fullPath({ path }: Node | Group): string {
    return path ? `${this.layerName}.${path}` : this.layerName;
  }

  /** Undefined if the transition points to nothing in this layer. */
  targetOf({ to }: Transition, owner: Group): Target | undefined {
    if (to === 'exit') return owner.exit ? at(owner.exit) : this.entryOf(owner.parent ?? owner);
    const [state, group] = [this.states.get(to), this.groupsById.get(to)];
    return state ? at(state) : group && this.entryOf(group);
  }

  /** The group that a junction's transitions belong to in Unity. Those from an Exit are drawn in its parent. */
  ownerOf(node: Node): Group {
    return node.kind === 'exit' ? node.group.parent! : node.group;
  }

  /** Where a junction leads when none of its transitions holds. */
  fallbackOf(junction: Junction): Target {
    return junction.kind === 'exit'
      ? this.entryOf(this.ownerOf(junction))
      : at(this.defaultStateOf(junction.group));
  }

  entryOf(group: Group): Target {
    const node = group.entry ?? this.defaultStateOf(group);
    return { node, to: group.path || node.path };
  }

  defaultStateOf({ machine, parent }: Group): StateNode {
    const own = this.states.get(machine.defaultState) ?? this.states.get(statesIn(machine)[0]?.id);
    return own ?? this.defaultStateOf(parent!);
  }

  private addGroup(machine: Machine, name: string, path: string, parent: Group | null): Group {
    const group: Group = { name, path, parent, machine, nodes: [], groups: [] };
    this.groups.push(group);
    this.groupsById.set(machine.id, group);
    const names = new NameScope(
      [...machine.states, ...machine.machines],
      `${this.fullPath(group)}.`,
      this.report,
    );
    const place = (member: string) => ({ name: member, path: path ? `${path}.${member}` : member, group });

    for (const state of machine.states) {
      const node = { kind: 'state', ...place(names.nameOf(state)), state } as const;
      group.nodes.push(node);
      this.states.set(state.id, node);
    }
    for (const child of machine.machines) {
      const placed = place(names.nameOf(child));
      group.groups.push(this.addGroup(child, placed.name, placed.path, group));
    }

    const { entryTransitions, exitTransitions, entryPosition, exitPosition } = machine;
    if (entryTransitions.length > 0 || (parent && !startsInside(machine))) {
      group.entry = {
        kind: 'entry',
        ...place(names.add('Entry')),
        position: entryPosition,
        transitions: entryTransitions,
      };
      group.nodes.push(group.entry);
    }
    if (exitTransitions.length > 0) {
      group.exit = {
        kind: 'exit',
        ...place(names.add('Exit')),
        position: exitPosition,
        transitions: exitTransitions,
      };
      group.nodes.push(group.exit);
    }
    return group;
  }
}

function at(node: Node): Target {
  return { node, to: node.path };
}

/** Our groups start at one of their own states. Any other machine needs a junction to lead out of it. */
function startsInside(machine: Machine): boolean {
  return statesIn(machine).some(({ id }) => id === (machine.defaultState ?? id));
}
