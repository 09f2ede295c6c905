import type { ConditionDefinition, ParameterDefinition } from '../../controller/definition.js';
import type { Condition, Parameter } from '../mecanim/graph.js';
import type { Report } from '../report/Report.js';

/** The tests that Unity allows on each type. */
const MODES: Record<Parameter['type'], readonly Condition['mode'][]> = {
  float: ['>', '<'],
  int: ['>', '<', '==', '!='],
  bool: ['if', 'if not'],
  trigger: ['if'],
};

/** The controller's parameters, and the check of each use of one. Real files use some that have been deleted. */
export class ParameterTable {
  private readonly declared = new Map<string, Parameter>();
  private readonly added = new Map<string, Parameter>();

  constructor(
    parameters: readonly Parameter[],
    private readonly report: Report,
  ) {
    for (const parameter of parameters) {
      const { name, type, initial } = parameter;
      if (this.declared.has(name)) report.note(name, 'Two parameters have this name. The first is kept.');
      else this.declared.set(name, parameter);
      if (type === 'trigger' && initial)
        report.note(name, 'In Unity this trigger starts set. Call trigger() for that.');
    }
  }

  get definitions(): Record<string, ParameterDefinition> {
    return Object.fromEntries([...this.declared, ...this.added].map(([name, each]) => [name, define(each)]));
  }

  isTrigger(name: string): boolean {
    return this.declared.get(name)?.type === 'trigger';
  }

  /** Undefined, with a note, if the condition can never hold. */
  condition({ parameter, mode, threshold }: Condition, owner: string): ConditionDefinition | undefined {
    const type = this.declared.get(parameter)?.type;
    if (type && mode && MODES[type].includes(mode)) {
      if (mode === 'if') return parameter;
      return mode === 'if not' ? [parameter, '==', false] : [parameter, mode, threshold];
    }
    const fault = type ? `in a way that does not fit its type, ${type}` : 'which is not a parameter';
    this.report.note(owner, `A transition is left out, because it tests "${parameter}", ${fault}.`);
    return undefined;
  }

  /** The name of a float for a blend tree. Where Unity has none it reads 0, and so one is added. */
  blendInput(name: string, owner: string): string {
    const type = this.declared.get(name)?.type;
    if (type === 'float') return name;
    let substitute = name || 'Blend';
    while (this.declared.has(substitute)) substitute += ' float';
    this.added.set(substitute, { name: substitute, type: 'float', initial: 0 });
    this.report.note(
      owner,
      `A blend tree reads "${name}", which is not a float parameter. "${substitute}" is added, at 0.`,
    );
    return substitute;
  }

  /** The parameter that drives a state's setting. Undefined, with a note, if it is missing or of another type. */
  driver(
    name: string | undefined,
    type: Parameter['type'],
    setting: string,
    owner: string,
  ): string | undefined {
    if (name === undefined || this.declared.get(name)?.type === type) return name;
    this.report.note(
      owner,
      `${setting} is set to follow "${name}", which is not a ${type} parameter, so it does not.`,
    );
    return undefined;
  }

  initialOf(name: string): number {
    return this.declared.get(name)!.initial;
  }
}

function define({ type, initial }: Parameter): ParameterDefinition {
  if (type === 'trigger' || initial === 0) return { type };
  return type === 'bool' ? { type, default: true } : { type, default: initial };
}
