import { stemOf } from '../../character/files/paths.js';
import type { Field } from '../../common/validation/Field.js';
import type { AssetFile, AssetObject } from '../files/AssetFile.js';
import type { Project } from '../files/Project.js';
import { flagOf, listOf, numberOf, pointOf, referenceOf, textOf } from '../files/yaml.js';
import type { Report } from '../report/Report.js';
import type { Machine, Point, State, Transition } from './graph.js';
import type { MotionReader } from './MotionReader.js';
import { readTransitions } from './readTransitions.js';

/** With its states and junctions, this is as deep as our groups go. */
const MAX_DEPTH = 15;

/** What a machine's parent says about it. */
interface Placement {
  readonly position: Point;
  readonly exitTransitions: readonly Transition[];
  readonly depth: number;
}

/** Reads a layer's state machine, with its states and the machines inside it. */
export class MachineReader {
  /** The states and machines of the layer that is being read. */
  private readonly seen = new Set<AssetObject>();

  constructor(
    private readonly file: AssetFile,
    private readonly project: Project,
    private readonly report: Report,
    private readonly motions: MotionReader,
  ) {}

  async readLayer(layer: Field): Promise<Machine> {
    this.seen.clear();
    const name = textOf(layer.get('m_Name'));
    const [root] = this.findAll([layer.get('m_StateMachine')], 'AnimatorStateMachine', name);
    if (root) return this.readMachine(root, { position: [0, 0], exitTransitions: [], depth: 0 });
    return this.file.fail(`is damaged: the layer "${name}" has no state machine.`);
  }

  readBehaviours(owner: Pick<Field, 'get'>): string[] {
    return listOf(owner.get('m_StateMachineBehaviours')).map((field) => {
      const behaviour = this.file.objects.get(referenceOf(field)?.fileID ?? '');
      const script = behaviour && referenceOf(behaviour.get('m_Script'));
      const path = script && this.project.pathOf(script);
      return path ? stemOf(path) : '';
    });
  }

  private async readMachine(object: AssetObject, placement: Placement): Promise<Machine> {
    const name = textOf(object.get('m_Name'));
    if (placement.depth > MAX_DEPTH)
      this.file.fail(`nests state machines past ${MAX_DEPTH} levels, at "${name}".`);
    const states: State[] = [];
    for (const [state, position] of this.children(object, 'm_ChildStates', 'm_State', 'AnimatorState')) {
      states.push(await this.readState(state, position));
    }

    const pairs = listOf(object.get('m_StateMachineTransitions'));
    const exits = new Map(pairs.map((pair) => [referenceOf(pair.get('first'))?.fileID, pair.get('second')]));
    const machines: Machine[] = [];
    const children = this.children(object, 'm_ChildStateMachines', 'm_StateMachine', 'AnimatorStateMachine');
    for (const [child, position] of children) {
      const exitTransitions = exits.has(child.id) ? this.transitions(exits.get(child.id)!, name) : [];
      machines.push(await this.readMachine(child, { position, exitTransitions, depth: placement.depth + 1 }));
    }
    return {
      id: object.id,
      name,
      position: placement.position,
      behaviours: this.readBehaviours(object),
      states,
      machines,
      defaultState: referenceOf(object.get('m_DefaultState'))?.fileID,
      anyStateTransitions: this.transitions(object.get('m_AnyStateTransitions'), name),
      entryTransitions: this.transitions(object.get('m_EntryTransitions'), name),
      exitTransitions: placement.exitTransitions,
      anyStatePosition: pointOf(object.get('m_AnyStatePosition')),
      entryPosition: pointOf(object.get('m_EntryPosition')),
      exitPosition: pointOf(object.get('m_ExitPosition')),
    };
  }

  private async readState(object: AssetObject, position: Point): Promise<State> {
    const name = textOf(object.get('m_Name'));
    const parameter = (key: string): string | undefined =>
      flagOf(object.get(`${key}Active`)) ? textOf(object.get(key)) : undefined;
    return {
      id: object.id,
      name,
      position,
      behaviours: this.readBehaviours(object),
      motion: await this.motions.read(object.get('m_Motion'), this.file, name),
      transitions: this.transitions(object.get('m_Transitions'), name),
      tag: textOf(object.get('m_Tag')),
      speed: numberOf(object.get('m_Speed'), 1),
      cycleOffset: numberOf(object.get('m_CycleOffset')),
      mirror: flagOf(object.get('m_Mirror')),
      speedParameter: parameter('m_SpeedParameter'),
      cycleOffsetParameter: parameter('m_CycleOffsetParameter'),
      mirrorParameter: parameter('m_MirrorParameter'),
      timeParameter: parameter('m_TimeParameter'),
      footIK: flagOf(object.get('m_IKOnFeet')),
      writeDefaults: flagOf(object.get('m_WriteDefaultValues'), true),
    };
  }

  /** A machine's states, or its machines, each with its place in the graph. */
  private children(machine: AssetObject, listKey: string, key: string, type: string): [AssetObject, Point][] {
    const name = textOf(machine.get('m_Name'));
    this.seen.add(machine);
    return listOf(machine.get(listKey)).flatMap((row) =>
      this.findAll([row.get(key)], type, name).map((child): [AssetObject, Point] => {
        if (this.seen.has(child)) {
          this.file.fail(`has a cycle or a repeat: "${name}" holds "${textOf(child.get('m_Name'))}" again.`);
        }
        this.seen.add(child);
        return [child, pointOf(row.get('m_Position'))];
      }),
    );
  }

  private transitions(list: Field, owner: string): Transition[] {
    return readTransitions(this.findAll(listOf(list), 'Transition', owner));
  }

  /** The objects whose type ends in `type`. A reference that leads to no such object is noted. */
  private findAll(fields: readonly Field[], type: string, owner: string): AssetObject[] {
    this.report.countParts(fields.length);
    return fields.flatMap((field) => {
      const reference = referenceOf(field);
      const object = reference && !reference.guid ? this.file.find(reference.fileID) : undefined;
      if (object?.type.endsWith(type)) return object;
      this.report.note(
        owner,
        `It lists a ${type.replace('Animator', '')} that is not in the file, which is left out.`,
      );
      return [];
    });
  }
}
